// What the parts of the hub share. They all follow one sequencer, each doing its share of a step.
package hub_pkg;
  import soc_pkg::*;
  import hub_link_pkg::*;
  import recovery_pkg::*;

  typedef enum logic [3:0] {
    StepRun,  // The program runs, outside any diagnosis.
    StepRollback,  // Memory, devices and time return to a checkpoint. Every tile is in reset.
    StepReset,  // The cores clear all their state.
    StepLoad,
    StepVote,  // The firmware runs.
    StepJob,
    StepHalt,
    StepClean,  // The L1Ds write back.
    StepSeal,  // The traces drain.
    StepSave,  // Or, after a replay, compare.
    StepCommit,  // What was saved becomes a checkpoint.
    StepOver
  } step_e;

  typedef enum logic [1:0] {ForBoot, ForCheckpoint, ForFirmware, ForJob} purpose_e;

  // The fields of a vote that the hub acts on.
  typedef struct packed {
    count_t cycles;
    logic [7:0] core;
    symptom_e symptom;
    route_e route;
    verdict_e verdict;
    checkpoint_slot_t slot;
    logic rollback;
    job_e job;
  } order_t;

  typedef word_t [VoteWords-1:0] vote_t;

  // The tiles' reports, turned into masks.
  typedef struct packed {
    core_mask_t halted, asleep, clean, finished, diverged, stalled;
  } roll_call_t;

  typedef struct packed {
    logic [7:0] core;
    symptom_e symptom;
  } alarm_t;

  function automatic logic runs_program(job_e job);
    return job inside {JobScreen, JobTrace};
  endfunction

  function automatic log_mode_e log_mode_of(job_e job);
    if (job inside {JobTrace, JobRomRoutine}) return LogTrace;
    return job inside {JobFirstReplay, JobSecondReplay} ? LogReplay : LogOff;
  endfunction

  // The core whose state and trace `core` takes in a job.
  function automatic int source_of(int core, job_e job);
    case (job)
      JobFirstReplay: return (core + config_pkg::Cores - 1) % config_pkg::Cores;
      JobSecondReplay: return (core + config_pkg::Cores - 2) % config_pkg::Cores;
      default: return core;
    endcase
  endfunction

  function automatic logic [7:0] lowest_core(core_mask_t cores);
    logic [7:0] lowest = '0;
    for (int core = config_pkg::Cores - 1; core >= 0; core--) if (cores[core]) lowest = 8'(core);
    return lowest;
  endfunction
endpackage
