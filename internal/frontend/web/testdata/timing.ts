import { FrameClock } from "../page/clock";
import { FRAME_SAMPLES, SAMPLE_RATE, SoundQueue } from "../page/speaker";

Object.assign(globalThis, { simulateDisplay, simulateSound });

// jitter returns the same numbers from -1 to 1 in every run.
function jitter(n: number): number {
  return Math.sin(n * n);
}

// simulateDisplay counts the frames in some seconds of refreshes that come up
// to a millisecond early or late, and the refreshes that had not just one.
function simulateDisplay(hertz: number, seconds: number) {
  const clock = new FrameClock();
  const result = { Frames: clock.due(0), Uneven: 0 };
  for (let refresh = 1; refresh <= hertz * seconds; refresh++) {
    const frames = clock.due((refresh * 1000) / hertz + jitter(refresh));
    result.Frames += frames;
    result.Uneven += Number(frames !== 1);
  }
  return result;
}

// simulateSound has the browser render a tone, whose frames come unevenly, at
// some speed beside the sound card's, and with one stall. It returns the largest
// step between two samples, and the longest silence and latency in seconds.
async function simulateSound(speed: number, stall: number, seconds: number) {
  const context = new OfflineAudioContext(2, seconds * SAMPLE_RATE, SAMPLE_RATE);
  const queue = new SoundQueue(context);
  const result = { Jump: 0, Silence: 0, Latency: 0 };

  let now = 0;
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (when = 0) {
    result.Latency = Math.max(result.Latency, when - now);
    start.call(this, when);
  };
  const samples = new Int16Array(2 * FRAME_SAMPLES);
  for (let frame = 0; now < seconds; frame++) {
    const tone = (_: number, i: number) => 16384 * Math.cos((2 * Math.PI * 220 * (frame * FRAME_SAMPLES + (i >> 1))) / SAMPLE_RATE);
    now = Math.max(0, frame / 60 / speed + 0.006 * jitter(frame) + (frame > 100 ? stall : 0));
    queue.add(samples.map(tone), now);
  }
  AudioBufferSourceNode.prototype.start = start;

  const heard = (await context.startRendering()).getChannelData(0);
  let silent = -Infinity; // until the tone has begun
  for (let i = 1; i < heard.length; i++) {
    silent = heard[i] === 0 ? silent + 1 : 0;
    result.Jump = Math.max(result.Jump, Math.abs(heard[i] - heard[i - 1]));
    result.Silence = Math.max(result.Silence, silent / SAMPLE_RATE);
  }
  return result;
}
