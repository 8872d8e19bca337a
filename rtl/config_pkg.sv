// Every size that a build can change. The values here are the `paper` configuration; any other
// configuration is a file that overrides some of them by name.
package config_pkg;
  localparam int Cores = 4;

  localparam int Width = 4;  // Instructions fetched, renamed and retired per cycle.
  localparam int RobEntries = 128;
  localparam int WindowEntries = 64;  // Consecutive instructions that the scheduler sees.
  localparam int IntRegisters = 256;
  localparam int FpRegisters = 256;
  localparam int LoadQueueEntries = 32;
  localparam int StoreQueueEntries = 32;
  localparam int BranchEntries = 32;  // Branches in flight.
  localparam int PredictorEntries = 1024;  // Per table.
  localparam int TlbEntries = 128;  // Per TLB.

  localparam int AluUnits = 2;
  localparam int LoadUnits = 2;
  localparam int StoreUnits = 2;
  localparam int FpAddUnits = 2;
  localparam int DivideLatency = 24;
  localparam int FpDivideLatency = 12;

  localparam int L1iBytes = 16384;
  localparam int L1dBytes = 16384;
  localparam int L2Bytes = 4194304;
  localparam int L1Ways = 4;
  localparam int L2Ways = 4;
  localparam int L1dMisses = 8;  // In flight per L1D: 2, 4 or 8.
  localparam int L2Transactions = 16;  // Requests that the L2 works on at once.
  localparam int L2HitLatency = 6;
  localparam int L2MissLatency = 80;

  localparam bit HasMswat = 1;  // Detectors, checkpoints, trace and replay, and the hub.
  localparam int CheckpointSlots = 8;  // A power of two.
  localparam int TraceFifoWords = 16;  // A power of two.
  localparam int UndoLogLines = 2097152;
  localparam int UartOutputBytes = 4096;  // Output that waits for its checkpoint to be released.
endpackage
