// The answers of lua/playground/requests.lua, and the imports that are not JavaScript.

/** A column and a row. */
type Tile = [number, number];

/** A point in the pixels of the map's layout. */
type Pixel = [number, number];

interface Finding {
  level: "error" | "warning";
  script?: string;
  line?: number;
  key?: string;
  message: string;
}

interface Picture {
  svg: string;
  /** Pixels of the picture to a pixel of the layout. */
  scale: number;
  /** A disc of this color is drawn at this pixel. */
  anchor: { color: string; pixel: Pixel };
  /** The first column and row in view, and how many of each. */
  window: [number, number, number, number];
  cropped: boolean;
}

interface Scene {
  /** Whether it was drawn from an earlier map or earlier rules. */
  stale: boolean;
  units: string[];
  unit: string;
  enemy: string;
  /** What the rules give the unit. */
  points: number;
  moves: boolean;
  pivots: boolean;
  sees: boolean;
  generated?: boolean;
  from: Tile;
  terrains: { name: string; color: string }[];
  summary: string;
  steps: { tile: Tile; text: string }[];
  picture: Picture;
}

interface Drawing {
  findings: Finding[];
  printed: string[];
  /** Absent until a map has loaded. */
  scene?: Scene;
}

interface Place {
  pixel?: Pixel;
  tile?: Tile;
  /** Where a drag was before. */
  at?: Tile;
}

interface Spot {
  tile: Tile;
  corners: number[];
  /** The tiles from the place's `at` to this one. */
  line: Tile[];
  text: string;
}

declare module "*.lua" {
  const text: string;
  export default text;
}

declare module "wayfare-wasm" {
  export default function instantiate(options: { locateFile(name: string): string }): Promise<{
    HEAPU8: Uint8Array;
    UTF8ToString(address: number): string;
    _malloc(size: number): number;
    _free(address: number): void;
    _start_lua(): number;
    _push(state: number, address: number, length: number): void;
    _run(state: number): number;
    _take(state: number): number;
  }>;
}

// TypeScript's own library does not have these yet.
interface Uint8Array {
  toBase64(options: { alphabet: "base64url"; omitPadding: boolean }): string;
}

interface Uint8ArrayConstructor {
  fromBase64(text: string, options: { alphabet: "base64url" }): Uint8Array<ArrayBuffer>;
}
