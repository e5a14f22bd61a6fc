// npm runs this through a shell that dies of a signal without passing it on. So the server ends when that shell does.
const shell = process.ppid;
const watch = setInterval(() => {
  if (process.ppid === shell) return;
  clearInterval(watch);
  process.kill(process.pid, 'SIGTERM');
}, 250).unref();

await import('../bin/chancela.js');
