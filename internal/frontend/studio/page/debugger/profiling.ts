import { computed, effect, signal } from "@preact/signals";
import { status } from "../game/console";
import { clamp } from "../ui/numbers";
import { grouped } from "../ui/wording";
import { debug, type Frames, type Profile } from "./service";
import { isOnShow, isStopped, session, sideTab } from "./state";

/** The console must rest this many milliseconds before it is profiled, so that scrubbing stays smooth. */
const REST_TIME = 120;

/** The frames that the user has marked on the timeline. */
export const marked = signal<Frames | null>(null);

export const profile = signal<(Profile & { from: number }) | null>(null);
export const isProfiling = signal(false);

const isWanted = computed(() => isOnShow.value && sideTab.value === "profile" && isStopped.value);

/** Without marked frames, it is the present one or, until that has been played to its end, the one before. */
const from = computed(() => {
  const { frame, first, last } = status.value;
  return marked.value?.from ?? clamp(frame, first, last - 1);
});
const to = computed(() => marked.value?.to ?? from.value + 1);

let counting: AbortController | undefined;

/** Makes way for a move. What has been counted so far is shown. */
export function stopProfiling(): void {
  counting?.abort();
}

effect(() => {
  void session.value;
  marked.value = null;
});

effect(() => {
  const frames = { from: from.value, to: to.value };
  void session.value;
  if (!isWanted.value) {
    profile.value = null;
    return;
  }
  let outdated = false;
  const timer = setTimeout(async () => {
    counting = new AbortController();
    isProfiling.value = true;
    const counted = await debug.call("debug.profile", frames, counting.signal).catch(() => null);
    if (!outdated) {
      isProfiling.value = false;
      profile.value = counted && { ...counted, from: frames.from };
    }
  }, REST_TIME);
  return () => {
    outdated = true;
    isProfiling.value = false;
    clearTimeout(timer);
    stopProfiling();
  };
});

/** Each line's share of the cycles, with what it calls. */
export const heat = computed(() => {
  const { lines = [], cycles = 0, frames = 1 } = profile.value ?? {};
  return lines.map(({ place, all, count }) => ({
    place,
    share: all / Math.max(1, cycles),
    title: `${grouped(all / frames)} cycles a frame, with what it calls. Times run: ${grouped(count)}.`,
  }));
});
