// offerToJoin shows a panel that joins the game of the host that served this
// page. It waits for a click, which allows sound, and which a link's preview does not make.
function offerToJoin(player, panel) {
  // The code follows the link's #, so no request holds it.
  const code = location.hash.slice(1);
  view.showPanel({ button: "Join", ...panel, code, act: (typed) => join(player, typed.trim()) });
  if (!player.loaded) {
    element(code ? "panel-button" : "code").focus();
  }
}

function join(player, code) {
  const PATIENCE = 4000;
  location.hash = code;
  view.showPanel({ title: "Joining…" });
  const address = new URL("play", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  const timer = setTimeout(() => socket.close(), PATIENCE);
  socket.onclose = () => player.end("You have not joined", "The host does not answer.", true);
  socket.onopen = () => {
    clearTimeout(timer);
    player.join(socket, code);
  };
}
