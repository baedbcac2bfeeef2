// The versions of the game that this browser keeps, each in a cache of its own. The page fills them, and the service
// worker serves from the oldest whole one, so a newer one takes over only when the page deletes the older.
// A service worker also serves what older pages have kept, so nothing here may change its meaning.

/** What `offline.json` says of a version. Its paths start from the site's root. */
export interface Listing {
  build: string;
  page: string;
  /** A pattern for the paths that show the page. */
  addresses: string;
  files: Record<string, { sha256: string; bytes: number }>;
}

export const LISTING = "offline.json";

export class Versions {
  private prefix: string;

  /** Sites under different paths of one origin share its caches, so each name starts with the site's root. */
  constructor(readonly root: string) {
    this.prefix = `coinche ${root} `;
  }

  /** The builds that have a cache, whole or not, in the order in which they came. */
  async begun(): Promise<string[]> {
    const names = await caches.keys();
    return names.filter((name) => name.startsWith(this.prefix)).map((name) => name.slice(this.prefix.length));
  }

  /** The builds that are whole. The first is the one in use. A listing is stored last, and so marks its version whole. */
  async whole(): Promise<string[]> {
    const builds = await this.begun();
    const listings = await Promise.all(builds.map((build) => this.find(build, LISTING)));
    return builds.filter((_, index) => listings[index]);
  }

  find(build: string, path: string): Promise<Response | undefined> {
    return caches.match(this.root + path, { cacheName: this.prefix + build });
  }

  async put(build: string, path: string, response: Response): Promise<void> {
    await (await caches.open(this.prefix + build)).put(this.root + path, response);
  }

  async keepOnly(...builds: (string | undefined)[]): Promise<void> {
    // The newest go first, so that none comes into use for a moment on its way out.
    for (const build of (await this.begun()).reverse()) {
      if (!builds.includes(build)) await caches.delete(this.prefix + build);
    }
  }
}
