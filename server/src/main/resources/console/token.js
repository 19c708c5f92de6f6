// The bearer token. It is kept for this tab alone, and never appears in a URL.
import { byId } from "./dom.js";

const KEY = "halite.token";
const dialog = byId("sign-in");
const forget = byId("forget-token");

export const storedToken = () => sessionStorage.getItem(KEY);

/** Resolves once there is another token than the one that was refused. All callers share one dialog. */
export async function askForToken(refused) {
  if (storedToken() !== refused) {
    return;
  }
  if (!dialog.open) {
    byId("sign-in-reason").textContent = refused
      ? "That token is not one of this node's. Ask its operator for one."
      : "It is kept until you close this tab.";
    dialog.showModal();
  }
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
}

dialog.addEventListener("submit", () => {
  sessionStorage.setItem(KEY, byId("token").value.trim());
  byId("token").value = "";
  forget.hidden = false;
});

forget.hidden = !storedToken();
// Reloading removes all that the token was shown. The editor's text and the chosen database stay.
forget.addEventListener("click", () => {
  sessionStorage.removeItem(KEY);
  location.reload();
});
