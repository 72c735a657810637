// Requests that take a Pi some seconds, one at a time.

import { upload } from "../api.js";
import { clearToast, complain, showBusy } from "../toast.js";

let working = false;

/** `send` would give up too soon. */
export const slowly = (url) => upload(url, "{}");

/** Says what is going on until `work` is done, and complains if it fails. */
export async function busy(message, work) {
  if (working) return;
  working = true;
  showBusy(message);
  try {
    await work();
    clearToast();
  } catch (error) {
    clearToast();
    complain(error);
  } finally {
    working = false;
  }
}
