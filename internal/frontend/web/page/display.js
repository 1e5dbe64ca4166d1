// Display keeps the canvas as large and as sharp as its room allows.
class Display {
  #canvas = element("screen");
  #context = this.#canvas.getContext("2d", { alpha: false });
  #image = this.#context.createImageData(this.#canvas.width, this.#canvas.height);

  constructor() {
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(element("stage"));
    addEventListener("resize", () => this.#fit()); // zooming changes devicePixelRatio
    this.#fit();
  }

  draw(engine) {
    engine.draw(this.#image.data);
    this.#context.putImageData(this.#image, 0, 0);
  }

  #fit() {
    const { width, height } = this.#canvas;
    const density = devicePixelRatio;
    const touch = document.body.classList.contains("touch");
    const fitting = (across, down) => Math.min(across / width, down / height) * density + 1e-3;

    const underBar = fitting(innerWidth, innerHeight - element("bar").offsetHeight);
    const gains = Math.floor(fitting(innerWidth, innerHeight)) > Math.floor(underBar);
    document.body.classList.toggle("roomy", !touch && gains);

    // A console pixel is a whole number of device pixels, except on a phone, where room is short and the odd one cannot be seen.
    const room = element("stage").getBoundingClientRect();
    const most = fitting(room.width, room.height);
    const scale = most < 1 || (touch && density >= 2) ? most : Math.floor(most);
    const margin = (space, size) => `${Math.max(0, Math.floor((space * density - size * scale) / 2)) / density}px`;
    Object.assign(this.#canvas.style, {
      width: `${(width * scale) / density}px`,
      height: `${(height * scale) / density}px`,
      left: margin(room.width, width),
      top: margin(room.height, height),
    });
  }
}
