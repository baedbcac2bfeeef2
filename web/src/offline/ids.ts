/** Whether a table or a sheet is kept on this device. `access/local.py` gives their ids this ending. */
export function isLocal(id: string): boolean {
  return /^[0-9a-f]{14}0{10}$/.test(id);
}

/** Whether this is the path of such a table or sheet, or of something under it. */
export function isLocalPath(path: string): boolean {
  return path.split("/").some(isLocal);
}
