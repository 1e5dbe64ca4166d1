import { useLayoutEffect, useRef } from "preact/hooks";
import { isName } from "../project/source";
import { Field } from "../ui/fields";
import { clamp } from "../ui/numbers";
import { Section } from "../ui/panels";
import type { Rect } from "../ui/raster";
import { addClass, classChoices, constantNames } from "./code";
import { editCommands } from "./commands";
import { classColour } from "./draw-objects";
import { canResize, classValues, inBox, type MapObject } from "./model/objects";
import { changeSelected } from "./object-tools";
import type { Session } from "./session";

/** The assembler's limit on an object's place and size. */
const FARTHEST = 32767;
const MOST_CHIPS = 24;

/** Reports its text only on Enter or on losing the focus, since half a class would break the build. */
function Entry(props: {
  label: string;
  value: string;
  commit(text: string): void;
  type?: "number";
  list?: string;
  disabled?: boolean;
  placeholder?: string;
}) {
  const { label, value, commit, ...rest } = props;
  const element = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => void Object.assign(element.current as HTMLInputElement, { value }), [value]);
  const finish = ({ key, currentTarget: input }: KeyboardEvent & { currentTarget: HTMLInputElement }) => {
    if (key === "Escape") {
      input.value = value;
    }
    if (key === "Escape" || key === "Enter") {
      input.blur();
    }
  };
  return (
    <Field label={label}>
      <input
        ref={element}
        aria-label={label}
        spellcheck={false}
        autocomplete="off"
        step="any"
        {...(rest as object)}
        onKeyDown={finish}
        onChange={({ currentTarget: input }) => {
          const text = input.value.trim();
          input.value = value; // until the change comes back, if it is taken
          commit(text);
        }}
      />
    </Field>
  );
}

function shared(objects: readonly MapObject[], textOf: (object: MapObject) => string): string {
  return objects.every((object) => textOf(object) === textOf(objects[0])) ? textOf(objects[0]) : "";
}

/** Shows the selected objects, or else the class of the next one. A brief panel has only the class. */
export function ObjectPanel({ session, brief }: { session: Session; brief: boolean }) {
  const objects = session.selectedObjects;
  const [first] = objects;
  const className = first ? shared(objects, (object) => object.class) : session.nextClass.value;
  const { likely, all } = classChoices(session.classesInUse);
  const setClass = (name: string) => {
    session.nextClass.value = name;
    if (first) {
      changeSelected(session, ({ part }) => part.with(classValues(session.map, name, part)));
    }
  };
  const setName = (name: string) => changeSelected(session, ({ part }) => part.with({ name }));
  const title = !first
    ? "Next object"
    : objects.length > 1
      ? `${objects.length} objects`
      : `Object ${Math.max(0, first.key)}: ${first.shape}`;
  const commands = editCommands(session).filter(({ title }) => first && (title === "Duplicate" || title === "Delete"));
  return (
    <Section title={title} commands={commands} class={brief ? "map-object brief" : "map-object"}>
      <div class="scroll" key={objects.map(({ key }) => key).join()}>
        <Entry label="Class" value={className} commit={setClass} list="map-classes" placeholder="A constant, such as COIN" />
        <datalist id="map-classes">
          {all.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <Unknown
          session={session}
          name={className || (first ? shared(objects, (object) => (object.class ? "" : object.name)) : "")}
          isClass={className !== ""}
        />
        {!brief && objects.length === 1 && <Entry label="Name" value={first.name} commit={setName} />}
        {!brief && objects.length === 1 && <BoxFields session={session} object={first} />}
        {!brief && (
          <div class="map-chips">
            {likely.slice(0, MOST_CHIPS).map((name) => (
              <button
                key={name}
                type="button"
                aria-pressed={name === className}
                style={{ color: classColour(name) }}
                onClick={() => setClass(name)}
              >
                {name}
              </button>
            ))}
          </div>
        )}
        {!brief && !first && (
          <p class="faint">Place a rectangle (R), a point (I) or a tile (T). The game gets each object's class as its kind.</p>
        )}
      </div>
    </Section>
  );
}

/** Warns of a class that names no constant. An object with no class has its name for one. */
function Unknown({ session, name, isClass }: { session: Session; name: string; isClass: boolean }) {
  if (name === "" || constantNames.value.has(name.normalize())) {
    return null;
  }
  return (
    <p class="map-unknown" role="alert">
      <span class="grow">
        {isClass ? "" : "With no class, the name is the kind. "}
        {isName(name) ? `The code has no constant ${name}.` : "A kind is the name of a constant, such as BIG_COIN."}
      </span>
      {isName(name) && (
        <button type="button" class="primary" onClick={() => addClass(name, session.classesInUse)}>
          Add it
        </button>
      )}
    </p>
  );
}

function BoxFields({ session, object }: { session: Session; object: MapObject }) {
  const field = (label: string, key: keyof Rect) => {
    const isSize = key === "width" || key === "height";
    const commit = (text: string) => {
      const number = clamp(Number.parseFloat(text), isSize ? 0 : -FARTHEST, FARTHEST);
      if (!Number.isNaN(number)) {
        changeSelected(session, (object) => inBox(object, { ...object.box, [key]: number }));
      }
    };
    return <Entry type="number" label={label} value={String(object.box[key])} commit={commit} disabled={isSize && !canResize(object)} />;
  };
  return (
    <div class="map-box">
      {field("X", "x")}
      {field("Y", "y")}
      {field("Width", "width")}
      {field("Height", "height")}
    </div>
  );
}
