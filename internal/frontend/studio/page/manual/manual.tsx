import "./manual.css";
import { batch, signal, useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { sideTab } from "../code/side";
import { ToolButton } from "../ui/buttons";
import { icons } from "../ui/icons";
import { IconMenu } from "../ui/menu";
import { Empty } from "../ui/panels";
import { remembered } from "../ui/remembered";
import { draw } from "./markdown";
import { contents, load, type Part, search } from "./pages";

export const bookIcon = "M8 4.5C6.5 3 4 2.8 1.8 3.2v9.3C4 12 6.5 12.3 8 13.5c1.5-1.2 4-1.5 6.2-1V3.2C12 2.8 9.5 3 8 4.5v9";
const listIcon = "M2.5 4h.01M2.5 8h.01M2.5 12h.01M5.5 4h8M5.5 8h8M5.5 12h8";

/** A place in the manual. It is counted within a part, so that it holds at any width. */
interface Spot {
  page: string;
  anchor: string;
  /** How much of the part has scrolled by, from 0 to 1. */
  passed?: number;
  /** The words of a search that led here. */
  sought?: string;
}

/** Whether the manual is beside the code, and not under the game. */
export const isBeside = remembered("code/manualBeside", false);

const wanted = signal<Spot>({ page: "tutorial", anchor: "" });
const earlier = signal<readonly Spot[]>([]);
const query = signal("");
/** Follows the scrolling. */
let reading = wanted.peek();

function visit(spot: Spot, trail = [...earlier.value, reading]): void {
  reading = spot;
  batch(() => {
    earlier.value = trail;
    wanted.value = spot;
    query.value = "";
  });
}

/** Shows a page beside the code. */
export function openManual(page: string): void {
  if (page !== reading.page) {
    visit({ page, anchor: "" });
  }
  isBeside.value = true;
}

function togglePlace(): void {
  batch(() => {
    isBeside.value = !isBeside.value;
    sideTab.value = isBeside.value ? sideTab.value : "manual";
  });
}

/** Returns the parts of some pages once they have come, or why they have not. */
function useParts(pages: readonly string[]): Part[] | Error | undefined {
  const key = pages.join();
  const result = useSignal<{ key: string; parts: Part[] | Error } | undefined>(undefined);
  useEffect(() => {
    let current = true;
    void Promise.allSettled(pages.map(load)).then((all) => {
      const parts = all.flatMap((page) => (page.status === "fulfilled" ? page.value : []));
      const failure = all.find((page) => page.status === "rejected")?.reason;
      if (current) {
        result.value = { key, parts: parts.length > 0 ? parts : failure };
      }
    });
    return () => {
      current = false;
    };
  }, [key]);
  return result.value?.key === key ? result.value.parts : undefined;
}

export function Manual() {
  const { page } = wanted.value;
  const searching = query.value.trim() !== "";
  const parts = useParts(searching ? Object.keys(contents) : [page]);
  const ready = Array.isArray(parts) ? parts : [];
  const back = () => visit(earlier.value.at(-1) as Spot, earlier.value.slice(0, -1));
  const sections = ready.filter(({ depth }) => depth === 2).map(({ title, anchor }) => ({ title, run: () => visit({ page, anchor }) }));
  return (
    <section class="manual column grow" aria-label="Manual">
      <div class="side-bar">
        <ToolButton command={{ title: "Back in the manual", icon: icons.left, disabled: earlier.value.length === 0, run: back }} />
        <select aria-label="Page of the manual" value={page} onChange={(event) => visit({ page: event.currentTarget.value, anchor: "" })}>
          {Object.entries({ ...contents, [page]: contents[page] ?? page }).map(([name, title]) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
        <IconMenu label="Sections" icon={listIcon} items={searching ? [] : sections} />
        <input
          class="grow"
          type="search"
          aria-label="Search the manual"
          placeholder="Search the manual"
          spellcheck={false}
          value={query.value}
          onInput={(event) => (query.value = event.currentTarget.value)}
        />
        <ToolButton
          command={
            isBeside.value
              ? { title: "Put the manual under the game", icon: icons.close, run: togglePlace }
              : { title: "Read beside the code", icon: icons.enlarge, run: togglePlace }
          }
        />
      </div>
      {parts instanceof Error && <Empty title="The page cannot be loaded">{parts.message}</Empty>}
      {ready.length > 0 && (searching ? <Hits parts={ready} /> : <Page key={page} parts={ready} spot={wanted.value} />)}
    </section>
  );
}

function Page({ parts, spot }: { parts: Part[]; spot: Spot }) {
  const element = useRef<HTMLElement>(null);
  const drawn = useMemo(
    () =>
      parts.map(({ page, anchor, tokens }) => (
        <section key={anchor} data-anchor={anchor}>
          {draw(tokens, (to, anchor) => visit({ page: to || page, anchor }))}
        </section>
      )),
    [parts],
  );
  const sections = () => [...(element.current?.children ?? [])] as HTMLElement[];
  useLayoutEffect(() => {
    const page = element.current as HTMLElement;
    const { anchor, passed = 0, sought } = reading;
    const section = sections().find(({ dataset }) => dataset.anchor === anchor);
    const lines = [...(section?.querySelectorAll<HTMLElement>("h2, h3, h4, p, li, tr, pre") ?? [])];
    const textOf = (line: HTMLElement) => line.textContent?.toLowerCase() ?? "";
    const found = sought
      ? (lines.find((line) => textOf(line).startsWith(sought)) ?? lines.find((line) => textOf(line).includes(sought)))
      : undefined;
    page.scrollTop = section ? section.offsetTop + passed * section.offsetHeight : 0;
    found?.scrollIntoView({ block: "start" });
    found?.animate({ background: ["#ffd64240", "transparent"] }, 2500);
  }, [spot]);
  const noteScroll = ({ scrollTop }: HTMLElement) => {
    const section = sections().findLast(({ offsetTop }) => offsetTop <= scrollTop + 1);
    const passed = section && (scrollTop - section.offsetTop) / section.offsetHeight;
    reading = { page: spot.page, anchor: section?.dataset.anchor ?? "", passed };
  };
  return (
    <article ref={element} class="manual-page scroll grow" onScroll={(event) => noteScroll(event.currentTarget)}>
      {drawn}
    </article>
  );
}

function Hits({ parts }: { parts: Part[] }) {
  const hits = search(parts, query.value);
  const sought = query.value.trim().toLowerCase();
  if (hits.length === 0) {
    return <Empty>The manual does not have those words.</Empty>;
  }
  return (
    <div class="manual-hits scroll">
      {hits.map(({ part: { page, anchor, title }, excerpt }) => (
        <button key={page + anchor} type="button" class="item" onClick={() => visit({ page, anchor, sought })}>
          <span class="clip">
            <strong>{title}</strong> <span class="faint">{contents[page]}</span>
          </span>
          <span class="clip faint">{excerpt}</span>
        </button>
      ))}
    </div>
  );
}
