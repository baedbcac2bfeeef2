/** Counts a download's bytes, and stops it if none come. With a weak signal, a download may neither end nor fail. */
export class Meter {
  private loaded = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private stop: AbortController,
    private silenceMs: number,
    private report: (loaded: number) => void = () => {},
  ) {
    this.wait();
  }

  count(bytes: number): void {
    this.wait();
    this.loaded += bytes;
    this.report(this.loaded);
  }

  /** The answer's body, counted as it is read. */
  bodyOf({ body }: Response) {
    const transform = (chunk: Uint8Array, onward: TransformStreamDefaultController) => {
      this.count(chunk.length);
      onward.enqueue(chunk);
    };
    return body?.pipeThrough(new TransformStream({ transform }));
  }

  end(): void {
    clearTimeout(this.timer);
  }

  private wait(): void {
    this.end();
    this.timer = setTimeout(() => this.stop.abort(), this.silenceMs);
  }
}
