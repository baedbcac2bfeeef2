import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { direction, t } from "../i18n";
import { closeOnBack } from "./back";
import { IconButton } from "./Icon";
import { openDialogs, Toasts } from "./Toasts";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
  footer?: ComponentChildren;
  class?: string;
}

export function Dialog({ title, onClose, children, footer, class: look = "" }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const dialog = ref.current as HTMLDialogElement;
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    // A click on the backdrop has the dialog as its target. So does a drag from inside that ends on the backdrop, which
    // must not close it, so we note where the press began.
    let pressedOutside = false;
    dialog.addEventListener("pointerdown", (event) => {
      pressedOutside = event.target === dialog;
    });
    dialog.addEventListener("click", (event) => {
      if (pressedOutside && event.target === dialog) dialog.close();
    });
    openDialogs.set(openDialogs.get() + 1);
    const releaseBack = closeOnBack(() => dialog.close());
    return () => {
      releaseBack();
      openDialogs.set(openDialogs.get() - 1);
      setTimeout(() => document.activeElement === document.body && opener?.focus());
    };
  }, []);
  return (
    <dialog ref={ref} class={`paper ${look}`} dir={direction()} aria-labelledby={heading} onClose={onClose}>
      <header>
        <h2 id={heading}>{title}</h2>
        <IconButton icon="close" label={t("common.close")} onClick={onClose} />
      </header>
      <Scroller label={title}>{children}</Scroller>
      {footer && <footer>{footer}</footer>}
      <Toasts inDialog />
    </dialog>
  );
}

export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls only what it can focus
    <section class="scroller" tabIndex={0} aria-label={label}>
      {children}
    </section>
  );
}
