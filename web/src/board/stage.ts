import type { Cell, GameEvent, Ground, Look, Rect, Scene } from "../core/types";
import { Brush, colours } from "./brush";
import { type Camera, frame, isVisible, pointAt } from "./camera";
import { type Effect, effectsOf } from "./effects";
import { drawGround, SMALLEST_SPRITE } from "./ground";
import { drawGrid, drawHeat, drawOutline, drawRoute, type Overlays } from "./overlays";
import { type Pose, posesAt, restingPose, tilesAt } from "./poses";
import { tintOf } from "./sheet";
import type { Timeline } from "./timeline";

/** A tick to animate, from the scene before it. A new object starts a new animation. */
export interface Motion {
  before: Scene;
  timeline: Timeline;
  ms: number;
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
  /** Drawn over the hero in place of its pointer, with the origin at its cell's corner. */
  onHero?: (brush: Brush, pose: Pose) => void;
}

const boundsOf = ({ bounds, scene }: Picture): Rect => bounds ?? { ...scene.ground, x: 0, y: 0 };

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
    for (const { event, start } of motion?.timeline.cues ?? []) {
      if (start > beat || this.fired.has(event)) continue;
      this.fired.add(event);
      motion?.onEvent?.(event);
      this.effects.push(...effectsOf(event, scene.actors.at(-1)?.cell, now));
    }
  }

  private draw(): void {
    this.request = 0;
    const now = performance.now();
    const { scene, motion } = this.picture;
    const share = motion ? (now - this.began) / motion.ms : 1;
    const beat = share * (motion?.timeline.beats ?? 0);
    this.fireUpTo(beat, now);
    this.effects = this.effects.filter(({ born, ms }) => now < born + ms);
    if (motion && share < 1) {
      const { before, timeline } = motion;
      this.paint(tilesAt(before, timeline.cues, beat), posesAt(before, timeline.cues, beat), now);
    } else {
      this.paint(
        scene.tiles,
        scene.actors.map((look) => look && restingPose(look)),
        now,
      );
    }
    if (share < 1 || this.effects.length) this.refresh();
  }

  private aim(hero: Pose | null | undefined): void {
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

  private paint(tiles: Look[], poses: (Pose | null)[], now: number): void {
    const context = this.canvas.getContext("2d");
    if (!context || !this.canvas.clientWidth || !this.canvas.clientHeight) return;
    const hero = poses.at(-1);
    this.aim(hero);
    const { overlays = {}, onHero } = this.picture;
    const { size, left, top, width, height } = this.camera;
    const tremors = this.effects.map(({ born, ms, shake = 0 }) => shake * (1 - (now - born) / ms));
    const shake = Math.round(Math.max(0, ...tremors) * size * Math.sin(now / 14));
    const brush = new Brush(context, size);
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.drawImage(this.backdrop, shake, 0);
    context.setTransform(size, 0, 0, size, left + shake, top);
    for (const look of tiles) if (isVisible(this.camera, look.cell)) drawTile(brush, look);
    if (overlays.grid !== undefined && size >= SMALLEST_SPRITE) {
      drawGrid(brush, boundsOf(this.picture), overlays.grid);
    }
    for (const heat of overlays.heat ?? []) drawHeat(brush, heat);
    for (const route of overlays.routes ?? []) drawRoute(brush, route);
    overlays.under?.(brush);
    for (const pose of poses) {
      if (!pose?.alpha || !isVisible(this.camera, [pose.x, pose.y])) continue;
      const plain = pose === hero && onHero;
      drawActor(brush, plain ? { ...pose, look: { ...pose.look, direction: null } } : pose);
    }
    if (hero?.alpha && onHero) {
      brush.scoped(() => {
        context.translate(hero.x, hero.y);
        onHero(brush, hero);
      }, hero.scale);
    }
    for (const outline of overlays.outlines ?? []) drawOutline(brush, outline);
    overlays.over?.(brush);
    for (const { born, ms, draw } of this.effects) draw(brush, Math.max(now - born, 0) / ms);
  }
}

function drawTile(brush: Brush, look: Look): void {
  const [x, y] = look.cell;
  if (brush.size >= SMALLEST_SPRITE) {
    brush.look(look, look.cell, { tile: { x, y, stacked: false } });
  } else {
    brush.context.fillStyle = tintOf(look);
    brush.context.fillRect(x, y, 1, 1);
  }
}

function drawActor(
  brush: Brush,
  { look, x, y, lift, scale, stretch, alpha, quarters }: Pose,
): void {
  if (brush.size < SMALLEST_SPRITE) {
    brush.disc(x + 0.5, y + 0.5, Math.max(0.5, 3 / brush.size), colours.brass);
    return;
  }
  brush.scoped((context) => {
    context.translate(x + 0.5, y + 0.5 - lift);
    context.scale(scale * (1 - stretch), scale * (1 + stretch));
    brush.look(look, [-0.5, -0.5], { quarters });
  }, alpha);
}
