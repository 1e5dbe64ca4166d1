import { useLayoutEffect, useRef } from "preact/hooks";
import { output } from "../game/output";
import { Empty } from "../ui/panels";

/** Shows what the game prints, and follows its end unless it has been scrolled up. */
export function OutputTab() {
  const element = useRef<HTMLPreElement>(null);
  const follows = useRef(true);
  useLayoutEffect(() => {
    if (follows.current) {
      element.current?.scrollTo(0, element.current.scrollHeight);
    }
  });
  if (!output.value) {
    return (
      <Empty>
        What the game prints appears here. In a func, try <code>{'print(f"x is {x}")'}</code>.
      </Empty>
    );
  }
  const noteScroll = ({ scrollTop, scrollHeight, clientHeight }: HTMLElement) => {
    follows.current = scrollHeight - scrollTop - clientHeight < 8;
  };
  return (
    <pre ref={element} class="scroll grow game-output" onScroll={(event) => noteScroll(event.currentTarget)}>
      {output.value}
    </pre>
  );
}
