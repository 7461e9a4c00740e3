// A worker, since a browser slows the timers of a tab that is behind another.

setInterval(() => postMessage(null), 50);
