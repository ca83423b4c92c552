// The types of the modules that componentize-js generates for the contract's imports. Only the type checker reads this.

declare module "pilotage:policy/host@0.1.0" {
  export function log(message: string): void;
}

declare module "pilotage:policy/fleet@0.1.0" {
  export function readColumn(field: string, key: string): { values: string[]; codes: Uint32Array };
  export function labelKeys(): string[];
  export function reject(cluster: number, reason: string): void;
}
