import type { Engine } from "./engine";
import { type Panel, showPanel } from "./panel";
import { tabStorage } from "./storage";
import { element } from "./view";

const STORED_VISIT = "kocka/visit";

/** Milliseconds that the host has to answer. */
const PATIENCE = 4000;

/** Lobby joins the game of the host that served this page. */
export class Lobby {
  #engine: Engine;
  #connected: (socket: WebSocket) => void;
  #socket: WebSocket | null = null;
  /** The host keeps a player's pad for whoever shows the same ticket. */
  #ticket: number;

  constructor(engine: Engine, connected: (socket: WebSocket) => void) {
    const { ticket } = tabStorage.read(STORED_VISIT);
    this.#engine = engine;
    this.#connected = connected;
    this.#ticket = typeof ticket === "number" ? ticket : crypto.getRandomValues(new Uint32Array(1))[0] + 1;
    // A browser loads nothing for a link that differs only after its #, but that is the link of another game.
    addEventListener("hashchange", () => location.reload());
    element("code").onpaste = (event) => {
      event.preventDefault();
      element<HTMLInputElement>("code").value = engine.codeIn(event.clipboardData?.getData("text") ?? "");
    };
  }

  /** The code follows the link's #, so no request holds it. */
  get #code(): string {
    return this.#engine.codeIn(location.hash);
  }

  /** Goes back into the game after a reload. A first visit waits for a click, which allows sound, and which a link's preview does not make. */
  enter(): void {
    if (this.#code && tabStorage.read(STORED_VISIT).playing === this.#code) {
      this.join();
    } else {
      this.offer({ title: "Online game", text: "The first guest plays pad 2.\nLater ones watch.", button: "Join" });
    }
  }

  offer(panel: Panel): void {
    showPanel({ ...panel, code: this.#code, act: (typed) => this.join(this.#engine.codeIn(typed)) });
  }

  join(code = this.#code): void {
    history.replaceState(null, "", `#${code}`);
    tabStorage.update(STORED_VISIT, { playing: code, ticket: this.#ticket });
    showPanel({ title: "Joining…" });
    const address = new URL("play", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    const timer = setTimeout(() => socket.close(), PATIENCE);
    socket.onclose = () =>
      this.offer({ title: "You have not joined", text: "The host does not answer.", alarm: true, button: "Join again" });
    socket.onopen = () => {
      clearTimeout(timer);
      this.#socket?.close();
      this.#socket = socket;
      this.#engine.join(socket, code, this.#ticket);
      this.#connected(socket);
    };
  }
}
