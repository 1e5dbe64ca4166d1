function element(id) {
  return document.getElementById(id);
}

// view shows words round and over the picture. They may come from a cartridge or a host, so they are only ever set as text.
const view = {
  messageTimer: 0,

  setTitle(title) {
    document.title = element("title").textContent = title || "Kocka-16";
  },

  setStatus(text) {
    element("status").textContent = text;
  },

  // say shows a message for long enough to read it.
  say(text) {
    element("message").textContent = text;
    clearTimeout(view.messageTimer);
    view.messageTimer = setTimeout(() => (element("message").textContent = ""), 2500 + 60 * text.length);
  },

  // showPanel covers the game. Its button, if it has one, calls act; code, if it is given, is the text of a field.
  showPanel({ title, text = "", alarm = false, button = "", act = () => {}, code = null }) {
    const panel = element("panel");
    element("panel-title").textContent = title;
    element("panel-text").textContent = text;
    Object.assign(element("panel-button"), { textContent: button, hidden: !button });
    Object.assign(element("code"), { value: code ?? "", hidden: code === null, required: code !== null });
    panel.classList.toggle("alarm", alarm);
    panel.onsubmit = (event) => {
      event.preventDefault();
      act(element("code").value);
    };
    panel.hidden = false;
  },

  hidePanel() {
    element("panel").hidden = true;
    document.activeElement.blur();
  },
};
