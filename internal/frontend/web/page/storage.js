// storage is localStorage, which a browser may forbid or find full.
const storage = {
  get(name) {
    try {
      return localStorage.getItem(name);
    } catch {
      return null;
    }
  },

  // set reports whether the value is kept. If it is not, the old one stays.
  set(name, value) {
    try {
      localStorage.setItem(name, value);
      return true;
    } catch {
      return false;
    }
  },

  remove(name) {
    if (this.get(name) !== null) {
      localStorage.removeItem(name);
    }
  },
};

function fromBase64(text) {
  const characters = atob(text);
  return new Uint8Array(characters.length).map((_, i) => characters.charCodeAt(i));
}
