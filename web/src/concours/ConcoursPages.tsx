import { PublicPage } from "./PublicPage";

/** Every page under `/concours`. */
export function ConcoursPages({ id }: { id: string; page: string }) {
  return <PublicPage id={id} />;
}
