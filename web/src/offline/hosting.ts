import type { Python } from "./python";

/** Given the running Python and a way to the page, returns what takes the page's messages. */
export async function host(_python: Python, post: (message: unknown) => void): Promise<(message: unknown) => void> {
  return post;
}
