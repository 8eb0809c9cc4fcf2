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
