// The digits of Ascii85, with five replaced as in web.go.
const DIGITS = "!v#$%w'()*+,-./0123456789:;x=y?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[{]^_`abcdefghijklmnopqrstu";

/** Reads four bytes from each five digits. A short last group counts as filled with the highest digit. */
export function fromBase85(text: string): ArrayBuffer {
  const values = new Uint8Array(128).map((_, code) => DIGITS.indexOf(String.fromCharCode(code)));
  const groups = Math.ceil(text.length / 5);
  const whole = text.padEnd(5 * groups, "u");
  const bytes = new DataView(new ArrayBuffer(4 * groups));
  for (let group = 0; group < groups; group++) {
    let value = 0;
    for (let at = 5 * group; at < 5 * group + 5; at++) {
      value = value * 85 + values[whole.charCodeAt(at)];
    }
    bytes.setUint32(4 * group, value);
  }
  return bytes.buffer.slice(0, text.length - groups);
}
