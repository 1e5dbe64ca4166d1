// On the static site the address says which project is open, so that Back, bookmarks and new tabs work.

export function linkTo(id: string): string {
  return `?project=${encodeURIComponent(id)}`;
}

export function chosenProject(): string | null {
  return new URLSearchParams(location.search).get("project");
}

export function goToChooser(): void {
  location.assign(location.pathname);
}
