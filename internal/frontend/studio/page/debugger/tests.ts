export function debugTest(_name: string): void {}
