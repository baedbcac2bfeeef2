import { DeskPage } from "./desk/DeskPage";
import { StartPage } from "./desk/StartPage";
import { PublicPage } from "./PublicPage";
import { PrintPage } from "./print/PrintPage";

/** Every page under `/concours`. */
export function ConcoursPages({ id, page }: { id: string; page: string }) {
  if (!id) return <StartPage />;
  if (page === "desk") return <DeskPage id={id} />;
  if (page === "print") return <PrintPage id={id} />;
  return <PublicPage id={id} />;
}
