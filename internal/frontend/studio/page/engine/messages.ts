/** JSON, and the one binary field that travels beside it. */
export interface Packed {
  json: string;
  bytes?: Uint8Array<ArrayBuffer>;
}

export type ToWorker =
  { kind: "start"; program: WebAssembly.Module } | ({ kind: "call"; id: number; method: string } & Packed) | { kind: "cancel"; id: number };

export type FromWorker =
  | ({ kind: "reply"; id: number } & Packed)
  | { kind: "fail"; id: number; message: string }
  | ({ kind: "event"; event: string } & Packed)
  | { kind: "crash"; message: string };
