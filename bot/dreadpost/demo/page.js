// Added to the preview's own script. On Discord, Enter sends /sheet; the preview would add its first option instead.
{
  let choosing = false;
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !choosing && event.target.matches(".command-chip")) {
      event.preventDefault();
      event.stopPropagation();
      document.getElementById("channel-composer").requestSubmit();
    }
    choosing = event.key === "ArrowDown" || event.key === "ArrowUp";
  }, true);
}

// A link to Discord loses its address, so that no click, drag or menu can lead there. One to a channel or a post of the
// demo's server is followed within the page.
{
  new MutationObserver(() => {
    for (const link of document.querySelectorAll("a[href]")) {
      if (!/(^|\.)discord(app)?\.(com|gg|net)\.?$/.test(link.hostname)) continue;
      if (link.pathname.startsWith("/channels/")) {
        Object.assign(link, { role: "link", tabIndex: 0 }).dataset.leadsTo = link.pathname;
      }
      link.removeAttribute("href");
    }
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["href"] });

  const follow = (event) => {
    const link = event.target.closest?.("a[data-leads-to]");
    if (!link) return;
    const [channel, message] = link.dataset.leadsTo.split("/").slice(3);
    if (message && channel === state.snapshot.channelId) dispatch("focus", { target_id: message });
    else dispatch("viewer", { viewer_id: state.viewerId, opens: channel });
  };
  document.addEventListener("click", follow, true);
  document.addEventListener("keydown", (event) => event.key === "Enter" && follow(event), true);
}

// The card says to scroll up and then to post. As on Discord, sending returns to the foot, where the answer will be.
document.addEventListener("submit", (event) => {
  if (event.target.id === "channel-composer") ui.timeline.scrollTop = ui.timeline.scrollHeight;
}, true);
