// Runs before a test file's imports, and so before any page is loaded.
import { EventEmitter } from "node:events";

// Whatever imports `shared/api.ts` also looks at the browser, and makes values that listen to other tabs.
globalThis.addEventListener = () => {};
globalThis.navigator ??= {};
globalThis.history = {};
globalThis.location = new URL("http://coinche.test/");
// Node would warn of a page's many listeners.
EventEmitter.defaultMaxListeners = 0;
