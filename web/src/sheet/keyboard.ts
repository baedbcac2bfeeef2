import { useEffect } from "preact/hooks";

/** With less height than this, a dialog has no room for its title. */
const CRAMPED_PX = 200;

/**
 * Tells the stylesheet what part of the page a phone's keyboard leaves in sight. Safari, and Chrome since 108, shrink
 * only the visual viewport for it, which no CSS unit follows.
 */
export function useAboveKeyboard(): void {
  useEffect(() => {
    const visible = window.visualViewport;
    if (!visible) return;
    const root = document.documentElement;
    const measure = ({ type }: Event) => {
      // Zooming also shrinks the visual viewport, and a dialog that followed it could not be magnified.
      if (visible.height * visible.scale > root.clientHeight - 2) {
        delete root.dataset.keyboard;
        return;
      }
      root.dataset.keyboard = visible.height < CRAMPED_PX ? "tall" : "open";
      root.style.setProperty("--visible-top", `${visible.offsetTop}px`);
      root.style.setProperty("--visible-height", `${visible.height}px`);
      if (type === "resize") document.querySelector("dialog input:focus")?.scrollIntoView({ block: "nearest" });
    };
    visible.addEventListener("resize", measure);
    visible.addEventListener("scroll", measure);
    return () => {
      visible.removeEventListener("resize", measure);
      visible.removeEventListener("scroll", measure);
    };
  }, []);
}
