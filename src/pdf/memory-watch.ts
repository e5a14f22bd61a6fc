const LOOK_EACH_MS = 20;

export interface Watched {
  /** How far the process may grow from the task's start before the task can be blamed. */
  shareBytes: number;
  /** Resolves once its memory is free. */
  stop(): Promise<void>;
}

/**
 * A file's size doesn't tell what reading it will take, and a heap limit counts neither inflated streams nor PDFium.
 * So the process itself is watched. Above the ceiling, idle threads go, and so does the oldest task past its share.
 */
export class MemoryWatch {
  /** With the size of the process when each began. */
  private readonly tasks = new Map<Watched, number>();
  private timer: NodeJS.Timeout | undefined;
  private isFreeing = false;

  constructor(
    private readonly ceilingBytes: number,
    private readonly endIdleThreads: () => Promise<unknown>,
  ) {}

  /** Answers with the function that ends the watch. */
  add(task: Watched): () => void {
    this.tasks.set(task, process.memoryUsage.rss());
    this.timer ??= setInterval(() => void this.look(), LOOK_EACH_MS);
    return () => {
      this.tasks.delete(task);
      if (this.tasks.size > 0) return;
      clearInterval(this.timer);
      this.timer = undefined;
    };
  }

  private async look(): Promise<void> {
    const size = process.memoryUsage.rss();
    // What others free meanwhile must not hide a task's growth.
    for (const [task, before] of this.tasks) this.tasks.set(task, Math.min(before, size));
    if (this.isFreeing || size <= this.ceilingBytes) return;
    const [culprit] = [...this.tasks].find(([{ shareBytes }, before]) => size - before > shareBytes) ?? [];
    this.isFreeing = true;
    await Promise.all([this.endIdleThreads(), culprit?.stop()]);
    this.isFreeing = false;
  }
}
