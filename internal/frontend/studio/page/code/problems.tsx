import { Icon, icons } from "../ui/icons";
import { Empty } from "../ui/panels";
import { inputs, type Problem, problems } from "./findings";
import { go } from "./navigate";
import { placeOf } from "./server";

export const errorIcon = "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0M6 6l4 4M10 6l-4 4";

export function ProblemsTab() {
  if (problems.value.length === 0) {
    return inputs.value ? <Empty icon={icons.check}>The project has no problems.</Empty> : <Empty>Checking the project…</Empty>;
  }
  return (
    <div class="scroll problems">
      {problems.value.map((problem, i) => (
        <ProblemRow key={i} {...problem} />
      ))}
    </div>
  );
}

function ProblemRow({ path, range: { start }, severity, message, relatedInformation = [] }: Problem) {
  return (
    <>
      <button type="button" class={`item ${severity}`} onClick={() => go({ path, line: start.line + 1, column: start.character + 1 })}>
        <Icon path={severity === "error" ? errorIcon : icons.warning} />
        <span class="grow">{message}</span>
        <span class="faint">
          {path}:{start.line + 1}
        </span>
      </button>
      {relatedInformation
        .filter((note) => !note.message.startsWith("included"))
        .map(({ location, message }, i) => {
          const place = placeOf(location);
          return (
            <button key={i} type="button" class="item note faint" onClick={() => go(place)}>
              <span class="grow">{message}</span>
              {place.path}:{place.line}
            </button>
          );
        })}
    </>
  );
}
