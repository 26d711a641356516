import type {
  Cell,
  Figure,
  Frame,
  GameEvent,
  Ground,
  HeroPose,
  Rect,
  Scene,
  Timing,
} from "../core/types";
import { Brush, colours } from "./brush";
import { type Camera, frame, isVisible, pointAt } from "./camera";
import { type Effect, effectsOf } from "./effects";
import { drawGround, drawPatch, showsSprites } from "./ground";
import { drawGrid, drawHeat, drawOutline, drawRoute, type Overlays } from "./overlays";
import { sheetOf } from "./sheet";

/** A tick to animate. A new object starts a new animation. */
export interface Motion {
  events: readonly GameEvent[];
  timing: Timing;
  ms: number;
  frameAt: (beat: number) => Frame;
  /** Called as each event happens. */
  onEvent?: (event: GameEvent) => void;
}

export interface Picture {
  scene: Scene;
  motion?: Motion | null;
  overlays?: Overlays;
  /** The cells to frame, in place of the whole map. */
  bounds?: Rect | undefined;
  /** Cells of space around the map. */
  margin?: number;
  /** A cell's side in CSS pixels. With `smallest`, a map that does not fit follows the hero. */
  smallest?: number;
  largest?: number;
  /** Drawn over each hero in place of its pointer, with the origin at its cell's corner. */
  onHero?: (brush: Brush, pose: HeroPose) => void;
}

const boundsOf = ({ bounds, scene }: Picture): Rect => bounds ?? { ...scene.ground, x: 0, y: 0 };

const heroOf = ({ figures }: Frame): HeroPose | undefined =>
  figures.findLast(({ hero }) => hero)?.hero;

/** Keeps a canvas showing a Picture, and asks for frames only while something moves. */
export class Stage {
  camera: Camera = { size: 1, left: 0, top: 0, width: 0, height: 0 };
  private zoom = 1;
  /** Set by panning; otherwise the view follows the hero. */
  private centre: Cell | null = null;
  private began = 0;
  private fired = new Set<GameEvent>();
  private effects: Effect[] = [];
  private request = 0;
  private readonly backdrop = document.createElement("canvas");
  private backdropOf: [Ground, string] | null = null;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private picture: Picture,
  ) {}

  show(picture: Picture): void {
    if (picture.motion !== this.picture.motion) {
      if (picture.motion) this.fireUpTo(Number.POSITIVE_INFINITY, performance.now());
      this.began = performance.now();
      this.fired.clear();
      if (picture.motion) this.centre = null;
    }
    this.picture = picture;
    this.refresh();
  }

  refresh(): void {
    this.request ||= requestAnimationFrame(() => this.draw());
  }

  close(): void {
    cancelAnimationFrame(this.request);
  }

  /** The point of the map, in cells, under a pointer. */
  pointOf({ clientX, clientY }: MouseEvent): Cell {
    const box = this.canvas.getBoundingClientRect();
    const ratio = this.camera.width / box.width;
    return pointAt(this.camera, (clientX - box.left) * ratio, (clientY - box.top) * ratio);
  }

  /** Moves the view by CSS pixels, and zooms it about a point of the map. */
  steer(across: number, down: number, factor = 1, about?: Cell): void {
    const { size, width, height } = this.camera;
    const middle = pointAt(
      this.camera,
      width / 2 + across * devicePixelRatio,
      height / 2 + down * devicePixelRatio,
    );
    const [x, y] = about ?? middle;
    if (factor > 1 && size > 120 * devicePixelRatio) return;
    this.zoom = Math.max(this.zoom * factor, this.picture.smallest ? 0.05 : 1);
    this.centre = [x + (middle[0] - x) / factor, y + (middle[1] - y) / factor];
    this.refresh();
  }

  private fireUpTo(beat: number, now: number): void {
    const { motion, scene } = this.picture;
    const hero = heroOf(scene.frame);
    for (const [i, event] of motion?.events.entries() ?? []) {
      if ((motion?.timing.starts[i] ?? 0) > beat || this.fired.has(event)) continue;
      this.fired.add(event);
      motion?.onEvent?.(event);
      this.effects.push(...effectsOf(event, hero && [hero.x, hero.y], now));
    }
  }

  private draw(): void {
    this.request = 0;
    const now = performance.now();
    const { scene, motion } = this.picture;
    const sheet = sheetOf(scene.ground.sheet);
    if (!sheet.isLoaded) return void sheet.loaded.then(() => this.refresh());
    const share = motion ? (now - this.began) / motion.ms : 1;
    const beat = share * (motion?.timing.beats ?? 0);
    this.fireUpTo(beat, now);
    this.effects = this.effects.filter(({ born, ms }) => now < born + ms);
    this.paint(motion && share < 1 ? motion.frameAt(beat) : scene.frame, now);
    if (share < 1 || this.effects.length) this.refresh();
  }

  private aim(hero: HeroPose | undefined): void {
    const { scene, margin = 0.25, smallest = 0, largest = 96 } = this.picture;
    const width = Math.round(this.canvas.clientWidth * devicePixelRatio);
    const height = Math.round(this.canvas.clientHeight * devicePixelRatio);
    const centre: Cell =
      this.centre ??
      (hero ? [hero.x + 0.5, hero.y + 0.5] : pointAt(this.camera, width / 2, height / 2));
    const framing = { margin, smallest, largest, zoom: this.zoom, centre };
    this.camera = frame(boundsOf(this.picture), width, height, framing);
    const { size, left, top } = this.camera;
    const key = [size, left, top, width, height].join(" ");
    if (this.backdropOf?.[0] === scene.ground && this.backdropOf[1] === key) return;
    this.backdropOf = [scene.ground, key];
    // Tells tests and tools where the cells are.
    this.canvas.dataset.camera = [size, left, top].map((n) => n / devicePixelRatio).join(" ");
    if (this.canvas.width !== width || this.canvas.height !== height) {
      for (const canvas of [this.canvas, this.backdrop]) Object.assign(canvas, { width, height });
    }
    const context = this.backdrop.getContext("2d");
    if (context) drawGround(context, scene.ground, this.camera);
  }

  private paint(moment: Frame, now: number): void {
    const context = this.canvas.getContext("2d");
    if (!context || !this.canvas.clientWidth || !this.canvas.clientHeight) return;
    this.aim(heroOf(moment));
    const { scene, overlays = {}, onHero } = this.picture;
    const { size, left, top, width, height } = this.camera;
    const tremors = this.effects.map(({ born, ms, shake = 0 }) => shake * (1 - (now - born) / ms));
    const shake = Math.round(Math.max(0, ...tremors) * size * Math.sin(now / 14));
    const brush = new Brush(context, size, sheetOf(scene.ground.sheet));
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.drawImage(this.backdrop, shake, 0);
    context.setTransform(size, 0, 0, size, left + shake, top);
    for (const { patches } of new Set([scene.frame, moment])) {
      for (const patch of patches) if (isVisible(this.camera, patch.cell)) drawPatch(brush, patch);
    }
    if (overlays.grid !== undefined && showsSprites(brush)) {
      drawGrid(brush, boundsOf(this.picture), overlays.grid);
    }
    for (const heat of overlays.heat ?? []) drawHeat(brush, heat);
    for (const route of overlays.routes ?? []) drawRoute(brush, route);
    overlays.under?.(brush);
    for (const figure of moment.figures) {
      const [, x = 0, y = 0] = figure.sprites[0] ?? [];
      if (isVisible(this.camera, [x - 0.5, y - 0.5])) drawFigure(brush, figure, [x, y], onHero);
    }
    for (const outline of overlays.outlines ?? []) drawOutline(brush, outline);
    overlays.over?.(brush);
    for (const { born, ms, draw } of this.effects) draw(brush, Math.max(now - born, 0) / ms);
  }
}

function drawFigure(
  brush: Brush,
  { sprites, hero }: Figure,
  centre: Cell,
  onHero: Picture["onHero"],
): void {
  if (!showsSprites(brush)) brush.disc(...centre, Math.max(0.5, 3 / brush.size), colours.accent);
  else brush.place(hero && onHero ? sprites.filter((_, i) => i !== hero.pointer) : sprites);
  if (!hero || !onHero) return;
  brush.scoped((context) => {
    context.translate(hero.x, hero.y);
    onHero(brush, hero);
  }, hero.scale);
}
