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

// A link to a channel or a post of the demo's server would open the real Discord.
document.addEventListener("click", (event) => {
  const link = event.target.closest?.('a[href^="https://discord.com/channels/"]');
  if (!link) return;
  event.preventDefault();
  const [channel, message] = link.pathname.split("/").slice(3);
  if (message && channel === state.snapshot.channelId) dispatch("focus", { target_id: message });
  else dispatch("viewer", { viewer_id: state.viewerId, opens: channel });
}, true);

// The card says to scroll up and then to post. As on Discord, sending returns to the foot, where the answer will be.
document.addEventListener("submit", (event) => {
  if (event.target.id === "channel-composer") ui.timeline.scrollTop = ui.timeline.scrollHeight;
}, true);
