import type { Python } from "../../src/offline/python";

/** Answers Python source with the value of its last line, which may be awaitable. */
export async function startAnswering(
  python: Python,
  post: (message: unknown) => void,
): Promise<(message: unknown) => void> {
  return async (source) => {
    try {
      post({ value: await python.runPython(source as string) });
    } catch (error) {
      post({ error: `${error}` });
    }
  };
}
