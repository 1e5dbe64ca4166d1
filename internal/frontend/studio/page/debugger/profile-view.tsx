import { signal } from "@preact/signals";
import { pause } from "../game/console";
import { ToolButton } from "../ui/buttons";
import { choice, setter } from "../ui/commands";
import { Checkbox } from "../ui/fields";
import { Empty } from "../ui/panels";
import { grouped, lineName, percent } from "../ui/wording";
import { isProfiling, marked, profile, stopProfiling } from "./profiling";
import { isStopped, showSource } from "./state";

const MOST_ROWS = 100;

const listed = signal<"routines" | "lines">("routines");
const order = signal<"all" | "own" | "count">("all");
const withLibrary = signal(false);

const headings = [
  ["all", "Cycles", "Its cycles in a frame, with those of what it calls"],
  ["own", "Own", "The cycles of its own instructions in a frame"],
  ["count", "Runs", "How often it runs in a frame"],
] as const;

export function ProfileView() {
  if (!isStopped.value) {
    return (
      <Empty title="Where do the cycles go?" actions={[{ title: "Pause and measure", run: pause }]}>
        The profile says what each line costs in one frame. Hold Shift and drag on the timeline to measure many.
      </Empty>
    );
  }
  return (
    <div class="debug-finding grow column">
      {profile.value && <Costs />}
      {isProfiling.value && (
        <div class="debug-searching">
          <Empty actions={[{ title: "Stop here", run: stopProfiling }]}>Counting cycles…</Empty>
        </div>
      )}
    </div>
  );
}

function Costs() {
  const counted = profile.value;
  if (!counted?.frames) {
    return <Empty>Nothing has been measured.</Empty>;
  }
  const { from, frames, cycles, budget, overruns } = counted;
  const rows = counted[listed.value].filter(({ library }) => withLibrary.value || !library);
  const inAFrame = (count: number) => (count < 10 * frames && count % frames ? (count / frames).toFixed(1) : grouped(count / frames));
  const kind = (id: typeof listed.value, title: string) => <ToolButton command={choice(listed, id, { title })} />;
  return (
    <>
      <div class="debug-summary row">
        <span class="grow clip">
          <b>{frames === 1 ? `Frame ${grouped(from)}` : `Frames ${grouped(from)} to ${grouped(from + frames - 1)}`}</b>
          {`: ${inAFrame(cycles)} cycles${frames > 1 ? " each" : ""}, ${percent(cycles / frames / budget)} of the budget`}
          {overruns > 0 && <span class="alarm">; {frames > 1 ? overruns : "it"} ran out</span>}
        </span>
        {marked.value && (
          <button type="button" class="debug-plain debug-link" onClick={() => (marked.value = null)}>
            One frame
          </button>
        )}
      </div>
      <div class="grow scroll">
        <table class="debug-costs" aria-label="Profile">
          <thead>
            <tr>
              <th>
                <span class="row">
                  {kind("routines", "Routines")}
                  {kind("lines", "Lines")}
                  <Checkbox label="Library" value={withLibrary.value} onChange={setter(withLibrary)} />
                </span>
              </th>
              {headings.map(([id, title, meaning]) => (
                <th key={id} aria-sort={order.value === id ? "descending" : undefined}>
                  <button type="button" class="debug-plain" title={meaning} onClick={() => (order.value = id)}>
                    {title}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows
              .sort((a, b) => b[order.value] - a[order.value])
              .slice(0, MOST_ROWS)
              .map(({ name, place, library, all, own, count }, index) => (
                <tr key={index} class={library ? "debug-library" : ""} style={{ "--share": `${(100 * all) / cycles}%` }}>
                  <td>
                    <button type="button" class="debug-plain" title={name} onClick={() => place && showSource(place)}>
                      <code class="grow clip">{name}</code>
                      <span class="faint">{place && lineName(place)}</span>
                    </button>
                  </td>
                  <td>{inAFrame(all)}</td>
                  <td>{inAFrame(own)}</td>
                  <td>{inAFrame(count)}</td>
                </tr>
              ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
