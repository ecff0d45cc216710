// One process of the deployment: `serve`, `worker`, or `worker <report.json>` for one that replays recordings.
const [role, reportFile] = process.argv.slice(2);

if (role === 'serve') {
  await (await import('../../services/app/serve.ts')).serve();
} else {
  const { runWorker } = await import('../../services/job-runner/run-worker.ts');
  const grader = reportFile ? (await import('./replaying-grader.ts')).replayingGrader(reportFile) : undefined;
  process.on('message', () => grader?.sicken());
  await runWorker(grader && (async () => [grader]));
}
// The process must not outlive a chaos run that was interrupted.
process.on('disconnect', () => process.exit(1));
process.send?.('started');
