import { modelledDevice } from '../../../core/occupancy/architectures.ts';
import type { Sandbox } from '../../sandbox/job/sandbox.ts';
import type { GraderSettings } from '../../settings/grader-settings.ts';
import type { Executor, Lane, ProgramNeeds } from '../lane.ts';
import { nativeTools, toolsRoot } from '../native-tools.ts';
import { deviceSetting } from './device-setting.ts';
import { type Engine, instructionsPerSecond, type LoadedEngine } from './engine.ts';
import { inspect } from './inspect.ts';
import { profile } from './profile.ts';

const recorderRecipe = { 'recorder.so': '-O1 -shared -fPIC /native/recorder/recorder.cpp -ldl' };

/** Kernels that take the engine longer than this are better watched in a smaller copy of their program. */
const firstLookSeconds = 3;

/** Runs the PTX that nvcc made of the student's code on our engine, behind a stand-in for the CUDA runtime. */
export async function cpuLane(sandbox: Sandbox, engine: Engine, settings: GraderSettings): Promise<Lane> {
  const { allowance, architecture, cache } = settings;
  const device = modelledDevice(architecture);
  // The rest of a program's time is for its host code.
  const kernelSecondsFor = (needs?: ProgramNeeds): number =>
    Math.min(allowance.programSeconds / 3, needs?.isFirstLook ? firstLookSeconds : Number.POSITIVE_INFINITY);
  const executorFor = (loaded: LoadedEngine): Executor => ({
    runProgram: (program, job, needs) =>
      sandbox.run({
        ...job,
        mounts: [...(job.mounts ?? []), ...loaded.mounts],
        env: {
          ...job.env,
          RUNTIME: `${toolsRoot}/runtime.so`,
          WARPGRADE_IMAGES: [...new Set(program.modules.map(loaded.images.pathOf))].join(':'),
          WARPGRADE_DEVICE: deviceSetting(device),
          WARPGRADE_BUDGET: String(Math.ceil(kernelSecondsFor(needs) * instructionsPerSecond)),
        },
      }),
    replay: (trials, signal) => loaded.execute(trials, 'none', allowance.kernelSeconds, signal),
    inspect: async (inspections, signal) =>
      (await inspect(loaded, inspections, allowance.kernelSeconds, signal)).map((seen) => seen?.hazards ?? null),
    profile: (trials, _withLines, signal) => profile(loaded, device, trials, signal),
  });
  return {
    id: 'cpu',
    pace: { batching: { waitSeconds: 0, mostItems: 1 }, silenceSeconds: 4, hasProfilerQueue: false },
    device,
    tools: {},
    recorder: await nativeTools(sandbox, cache, recorderRecipe),
    withExecutor: (built, folder, work) => engine(built, folder, (loaded) => work(executorFor(loaded))),
  };
}
