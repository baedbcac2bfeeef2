import { useLayoutEffect, useReducer } from "preact/hooks";

/** A value that tells its subscribers whenever it is set. */
export class Store<T> {
  private listeners = new Set<() => void>();

  constructor(protected value: T) {}

  get(): T {
    return this.value;
  }

  set(value: T): void {
    this.value = value;
    for (const listener of [...this.listeners]) listener();
  }

  update(changes: Partial<T>): void {
    this.set({ ...this.get(), ...changes });
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

/** An object kept in localStorage, and so shared by tabs. If storage is refused, it lasts as long as the page. */
export class Kept<T extends object> extends Store<T> {
  private key: string;
  private text: string | null = null;

  constructor(
    name: string,
    private defaults: T,
  ) {
    super(defaults);
    this.key = `coinche.${name}`;
    addEventListener("storage", (event) => event.key === this.key && super.set(this.get()));
    // A page that the Back button restores from memory has missed the storage events sent while it was away.
    addEventListener("pageshow", (event) => event.persisted && super.set(this.get()));
  }

  override get(): T {
    try {
      const text = localStorage.getItem(this.key);
      if (text !== this.text) {
        this.text = text;
        this.value = { ...this.defaults, ...JSON.parse(text ?? "{}") };
      }
    } catch {
      // Storage is refused or its text is damaged, so the value in memory is used.
    }
    return this.value;
  }

  override set(value: T): void {
    try {
      const text = JSON.stringify(value);
      localStorage.setItem(this.key, text);
      this.text = text;
    } catch {
      // Storage is refused or full, so the value is kept in memory only.
    }
    super.set(value);
  }

  forget(): void {
    try {
      localStorage.removeItem(this.key);
    } catch {
      // Storage is refused, so there is nothing in it to remove.
    }
  }
}

export function forgetAllKept(): void {
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith("coinche.")) localStorage.removeItem(key);
  } catch {
    // Storage is refused, so there is nothing in it to remove.
  }
}

export function useValue<T>(store: Store<T>): T {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => store.subscribe(redraw), [store]);
  return store.get();
}
