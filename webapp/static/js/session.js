// A new sign-in has a new CSRF token. Pages that are open already take it over, so their forms still work.

export const sessionOf = (page) => ({ user: page.body.dataset.user, token: page.querySelector("[name=csrf_token]").value });

/** False if the session is someone else's: what one user typed must not be saved to another's account. */
export function joinSession({ user, token }) {
  if (document.body.dataset.user && document.body.dataset.user !== user) return false;
  for (const input of document.querySelectorAll("[name=csrf_token]")) input.value = token;
  return true;
}

export function shareSession() {
  const channel = new BroadcastChannel("session");
  channel.onmessage = ({ data }) => joinSession(data);
  channel.postMessage(sessionOf(document));
}
