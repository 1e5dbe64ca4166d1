import { effect } from "@preact/signals";
import { overlay, pause, pixelHandler, status } from "../game/console";
import { SCREEN } from "../project/machine";
import { Empty } from "../ui/panels";
import { boundsOf, type Rect } from "../ui/raster";
import { Thumbnail } from "../ui/thumbnail";
import { grouped, lineName } from "../ui/wording";
import { askAboutPart, askAboutPixel, type Finding, finding, goBack, heldPixel, type Pixel, searching, visit } from "./finding";
import { debuggerIcons } from "./icons";
import type { Part, Writer } from "./service";
import { isOnShow, isRunning } from "./state";

/** The side of the magnified part of the picture, in the console's pixels. */
const LOUPE = 19;

pixelHandler.value = askAboutPixel;

effect(() => {
  const pixel = heldPixel.value;
  overlay.value = pixel && isOnShow.value ? <HeldPicture pixel={pixel} /> : null;
});

/** Shows a part of the picture that was clicked, with the thing outlined and the pixel marked. */
function Marked({ pixel, part }: { pixel: Pixel; part: Rect }) {
  const placed = ({ x, y, width, height }: Rect) => ({
    left: `${(100 * (x - part.x)) / part.width}%`,
    top: `${(100 * (y - part.y)) / part.height}%`,
    width: `${(100 * width) / part.width}%`,
    height: `${(100 * height) / part.height}%`,
  });
  return (
    <>
      <Thumbnail image={pixel.picture} part={part} />
      <span class="debug-outline" style={placed(pixel.bounds)} />
      <span class="debug-outline point" style={placed({ ...pixel.at, width: 1, height: 1 })} />
    </>
  );
}

function HeldPicture({ pixel }: { pixel: Pixel }) {
  return (
    <div class="debug-held">
      <Marked pixel={pixel} part={boundsOf(SCREEN)} />
      <span class={pixel.at.y < SCREEN.height / 2 ? "debug-caption low" : "debug-caption"}>
        Frame {grouped(pixel.frame)}, as you clicked it
      </span>
    </div>
  );
}

export function FindingView() {
  const search = searching.value;
  return (
    <div class="debug-finding grow column">
      {finding.value ? <Chain found={finding.value} /> : <Invitation />}
      {search && (
        <div class="debug-searching">
          <Empty actions={[{ title: "Stop looking", run: () => search.abort() }]}>Looking back through the history…</Empty>
        </div>
      )}
    </div>
  );
}

function Invitation() {
  // A game that is played with the mouse keeps its clicks while it runs.
  const actions = status.value.pointer && isRunning.value ? [{ title: "Pause it first", run: pause }] : undefined;
  return (
    <Empty title="Click a pixel of the game" icon={debuggerIcons.pixel} actions={actions}>
      The debugger goes back in time to the line of your code that put it there. In the other panes, Alt+click does the same.
    </Empty>
  );
}

function Chain({ found }: { found: Finding }) {
  const { subject, answer, pixel } = found;
  const isThing = pixel?.thing === subject;
  return (
    <div class="debug-chain scroll">
      {pixel && <PixelFacts pixel={pixel} subject={subject} />}
      <div class="row">
        <h3 class="grow clip">
          {isThing ? "Who put it there" : "Who wrote "}
          {isThing || <span class="debug-subject">{subject}</span>}
        </h3>
        {answer.writers.some(({ replayed }) => !replayed) && (
          <button type="button" class="debug-plain debug-link" onClick={() => goBack(answer)}>
            Return to frame {grouped(answer.frame)}
          </button>
        )}
      </div>
      {answer.writers.length === 0 && (
        <p class="faint">
          No line was found that wrote it. The console starts with its font, its colours, and zeros everywhere else, and a parameter starts
          with what its caller gave.
        </p>
      )}
      {answer.writers.map((writer, index) => (
        <WriterCard key={index} writer={writer} passesOn={index < answer.writers.length - 1} />
      ))}
      {answer.writers.some(({ replayed }) => replayed) && (
        <p class="faint">
          That was before your last edit, where the history starts, so you cannot step there. The line was found by playing the game again
          from power-on.
        </p>
      )}
    </div>
  );
}

function PixelFacts({ pixel, subject }: { pixel: Pixel; subject: string }) {
  const { at, thing, tile, colour, rgb } = pixel;
  const corner = (LOUPE - 1) / 2;
  const question = (part: Part, text: string) =>
    part.span && (
      <button type="button" class="debug-plain debug-link" aria-pressed={subject === part.name} onClick={() => askAboutPart(part, pixel)}>
        {text}
      </button>
    );
  const showThing = () => {
    finding.value = { subject: thing, answer: pixel, pixel };
    const writer = pixel.writers.at(-1);
    return writer && visit(writer);
  };
  return (
    <div class="debug-pixel">
      <div class="debug-loupe">
        <Marked pixel={pixel} part={{ x: at.x - corner, y: at.y - corner, width: LOUPE, height: LOUPE }} />
      </div>
      <ol class="grow">
        <li class="faint">
          Pixel {at.x}, {at.y}
        </li>
        <li>
          <span>
            is part of <b>{thing}</b>
          </span>
          <button type="button" class="debug-plain debug-link" aria-pressed={subject === thing} onClick={showThing}>
            Who put it there?
          </button>
        </li>
        {tile.name && (
          <li>
            <span>
              which shows <b>{tile.name}</b>
            </span>
            {question(tile, "Who loaded it?")}
          </li>
        )}
        <li>
          <span>
            in <b>{colour.name}</b>
            <span class="debug-swatch" style={{ background: rgb }} title={rgb} />
          </span>
          {question(colour, "Who set it?")}
        </li>
      </ol>
    </div>
  );
}

function WriterCard({ writer, passesOn }: { writer: Writer; passesOn: boolean }) {
  const { place, routine, text, through, change, frame } = writer;
  const facts = [`in ${routine}`, `frame ${grouped(frame)}`, through && `through ${through}`, change.replace("->", "to")];
  return (
    <>
      <button type="button" class="debug-writer" title="Go to this line" onClick={() => visit(writer)}>
        <span>
          {place ? <span class="debug-link">{lineName(place)}</span> : "You changed it in the debugger"}
          <span class="faint">
            {" "}
            {facts
              .slice(place ? 0 : 1)
              .filter(Boolean)
              .join(", ")}
          </span>
        </span>
        {text && <code class="clip">{text}</code>}
      </button>
      {passesOn && <p class="faint">That only passed on what this line wrote:</p>}
    </>
  );
}
