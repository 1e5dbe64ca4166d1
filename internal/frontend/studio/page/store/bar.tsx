export function ProjectMenu() {
  return null;
}

export function StoreStatus() {
  return null;
}
