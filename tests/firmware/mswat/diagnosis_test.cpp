// Detection and diagnosis on the whole RTL, with the real kernel and firmware.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <csignal>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "harness/faults/injector.h"
#include "tests/firmware/guest_run.h"
#include "tests/firmware/mswat/clinic.h"
#include "tests/sim/programs/seeds.h"

namespace tests {
namespace {
using sim::Diagnosis;
using sim::Phase;
using sim::Route;
using sim::Symptom;
using sim::Verdict;

constexpr unsigned S11 = 27;
constexpr std::uint32_t IntoTheLoop = 30'000;  // Past two of the quick checkpoints.
constexpr unsigned WildBit = 36;               // Of a user address.
const std::string SharedOutput = "begun\n23840\n";

// Only a core that divides excites it.
StuckBit divider_fault(unsigned core) {
  const std::string bus = std::to_string(soc::AluUnits + soc::LoadUnits + 1);
  return {.core = core, .variable = "core.regfile.bus[" + bus + "].tap.set_q", .bit = WildBit};
}

StuckBit wedge(unsigned core) {
  return {.core = core, .variable = "core.rob.done_q", .bit = 5, .value = false};
}

sim::MswatSettings forced_in_the_loop() {
  sim::MswatSettings settings = quick_settings();
  settings.force_at = main_cycle() + IntoTheLoop;
  return settings;
}

auto convicts(unsigned core, Route route) {
  return testing::AllOf(testing::Field("verdict", &Diagnosis::verdict, Verdict::Permanent),
                        testing::Field("core", &Diagnosis::verdict_core, core),
                        testing::Field("route", &Diagnosis::route, route));
}

TEST(Ending, TwoDivergences) {
  Clinic clinic("share");
  clinic.run_into_main(2 * IntoTheLoop);
  clinic.plant({.core = 2, .variable = "core.alus[0].alu.result_q", .bit = WildBit});
  EXPECT_THAT(clinic.diagnose(), convicts(2, Route::TwoDivergences));
  clinic.machine().step();
  EXPECT_TRUE(clinic.status().stopped());
  EXPECT_EQ(clinic.machine().uncore_state().at("g_hub.hub.checkpoints.recovery_q").read() >>
                (std::bit_width(soc::CheckpointSlots - 1U) + 5),
            1U << 2)
      << "the mask of deconfigured cores";
}

TEST(Ending, SecondReplayBlamesTheTracer) {
  Clinic clinic("divide");
  clinic.run_into_main(IntoTheLoop);
  clinic.plant(divider_fault(0));
  EXPECT_THAT(clinic.diagnose(), convicts(0, Route::SecondReplay));
}

TEST(Ending, SecondReplayBlamesTheReplayer) {
  Clinic clinic("divide", forced_in_the_loop());
  clinic.run_into_main(0);
  clinic.plant(divider_fault(1));
  EXPECT_THAT(clinic.diagnose(), convicts(1, Route::SecondReplay));
}

TEST(Ending, SilentCoreFailsTheChallenge) {
  sim::MswatSettings settings = quick_settings();
  settings.rom_routine = false;
  Clinic clinic("divide", settings);
  clinic.run_into_main(IntoTheLoop);
  clinic.plant(wedge(0));
  const Diagnosis diagnosis = clinic.diagnose();
  EXPECT_EQ(diagnosis.symptom, Symptom::Stall);
  EXPECT_THAT(diagnosis, convicts(0, Route::Silence));
}

TEST(Ending, SilentCoreThatPassesTheChallengeIsNotBlamed) {
  Clinic clinic("divide");
  clinic.run_into_main(IntoTheLoop);
  clinic.plant(wedge(0));
  clinic.run_until(Phase::RomRoutine);
  clinic.heal_all();
  EXPECT_EQ(clinic.diagnose().verdict, Verdict::Transient);
  EXPECT_EQ(clinic.finish().standard_output, "begun\n4498500\n");
}

// After a reset s11 lives in the physical register of the same number, and the loop never reads it.
TEST(Ending, RegisterThatNoInstructionReadsStillDiverges) {
  sim::MswatSettings settings = forced_in_the_loop();
  settings.rom_routine = false;
  Clinic clinic("keep_pointer", settings);
  clinic.run_until(Phase::Tracing);
  clinic.plant({.core = 0, .variable = "core.regfile.int_q", .entry = S11, .bit = WildBit});
  const Diagnosis diagnosis = clinic.diagnose();
  EXPECT_EQ(diagnosis.verdict, Verdict::Permanent);
  EXPECT_EQ(diagnosis.verdict_core, 0);
  EXPECT_EQ(diagnosis.times_in(Phase::Tracing), 1);
}

TEST(Ending, SymptomOnAGoodCore) {
  Clinic clinic("hand_over");
  clinic.run_into_main(IntoTheLoop);
  clinic.plant(divider_fault(0));
  const Diagnosis diagnosis = clinic.diagnose();
  EXPECT_NE(diagnosis.symptom_core, 0);
  EXPECT_THAT(diagnosis, convicts(0, Route::SecondReplay));
}

TEST(Ending, OnlyTheRomRoutineFindsAnIdleCore) {
  for (const bool rom_routine : {true, false}) {
    sim::MswatSettings settings = forced_in_the_loop();
    settings.rom_routine = rom_routine;
    Clinic clinic("divide", settings);
    clinic.run_into_main(0);
    clinic.plant(divider_fault(2));
    if (rom_routine) {
      EXPECT_THAT(clinic.diagnose(), convicts(2, Route::RomRoutine));
    } else {
      EXPECT_EQ(clinic.diagnose().verdict, Verdict::Dismissed);
    }
  }
}

// The flip comes in the symptom's own checkpoint interval, or is saved in several checkpoints.
TEST(Ending, FlipIsTransientAndTheProgramRecovers) {
  for (const bool corrupts_checkpoint : {false, true}) {
    sim::MswatSettings settings = quick_settings();
    settings.checkpoint_cycles = corrupts_checkpoint ? 30'000 : 1'000'000;
    Clinic clinic("keep_pointer", settings);
    clinic.run_into_main(5'000);
    clinic.flip_register(0, S11, WildBit);
    const Diagnosis diagnosis = clinic.diagnose();
    EXPECT_EQ(diagnosis.symptom, Symptom::FatalTrap);
    EXPECT_EQ(diagnosis.verdict, Verdict::Transient);
    EXPECT_EQ(diagnosis.times_in(Phase::Screening), corrupts_checkpoint ? 2 : 1);
    EXPECT_EQ(clinic.finish().standard_output, "begun\n7\n");
    EXPECT_EQ(clinic.status().symptoms(), 1);
  }
}

void expect_software_bug(const sim::MemoryImage& image, Symptom symptom, int exit_status) {
  Clinic clinic(image, quick_settings());
  const sim::GuestResult result = clinic.finish();
  ASSERT_EQ(clinic.status().diagnoses.size(), 1);
  EXPECT_EQ(clinic.status().diagnoses[0].symptom, symptom);
  EXPECT_EQ(clinic.status().diagnoses[0].verdict, Verdict::SoftwareBug);
  EXPECT_EQ(result.exit_status, exit_status);
}

TEST(Ending, NullPointerIsASoftwareBugAndEndsAsOnLinux) {
  expect_software_bug(patient_image("null_pointer"), Symptom::FatalTrap, 128 + SIGSEGV);
}

TEST(Detector, IllegalInstruction) {
  expect_software_bug(patient_image("illegal_instruction"), Symptom::FatalTrap, 128 + SIGILL);
}

// Every core sets x1 to 1 and runs two instructions in M-mode. Then, or on a trap, it sleeps.
sim::MemoryImage two_instructions(std::uint32_t first, std::uint32_t second) {
  const auto code = std::bit_cast<std::array<std::uint8_t, 28>>(
      std::array<std::uint32_t, 7>{0x00000117,                   // auipc x2, 0
                                   0x01810113,                   // addi x2, x2, 24
                                   0x30511073,                   // csrw mtvec, x2
                                   0x00100093,                   // li x1, 1
                                   first, second, 0x10500073});  // wfi
  sim::MemoryImage image;
  image.segments.push_back({.address = soc::DramBase, .bytes = {code.begin(), code.end()}});
  image.panic_pc = 2;  // Never reached, but it switches the detectors on.
  return image;
}

TEST(Detector, AccessFaultsAndMisalignedAtomicsAreFatalAndOtherTrapsAreNot) {
  constexpr std::uint32_t Nop = 0x13;
  const std::map<std::uint32_t, Symptom> cases{
      {0x00003183, Symptom::FatalTrap},  // ld x3, 0(x0)
      {0x00003023, Symptom::FatalTrap},  // sd x0, 0(x0)
      {0x00000067, Symptom::FatalTrap},  // jr x0
      {0x1000a1af, Symptom::FatalTrap},  // lr.w x3, (x1)
      {0x0000a02f, Symptom::FatalTrap},  // amoadd.w x0, x0, (x1)
      {0x00000073, Symptom::Deadlock},   // ecall
      {0x00100073, Symptom::Deadlock}};  // ebreak
  for (const auto& [instruction, symptom] : cases) {
    Clinic clinic(two_instructions(instruction, Nop), quick_settings());
    clinic.run_until(Phase::Screening);
    EXPECT_EQ(clinic.status().diagnoses[0].symptom, symptom) << std::hex << instruction;
  }
}

TEST(Detector, HighOsCatchesAFaultThatTrapsTheKernelInALoop) {
  sim::MswatSettings settings = quick_settings();
  settings.high_os_instructions = 500;
  // div x3, x1, x1, and back to it unless x3 equals x1.
  Clinic clinic(two_instructions(0x0210c1b3, 0xfe119ee3), settings);
  clinic.plant(divider_fault(3));
  const Diagnosis diagnosis = clinic.diagnose();
  EXPECT_EQ(diagnosis.symptom, Symptom::HighOs);
  EXPECT_EQ(diagnosis.verdict, Verdict::Permanent);
  EXPECT_EQ(diagnosis.verdict_core, 3);
}

TEST(Detector, HangCatchesAFaultThatTrapsTheProgramInALoop) {
  Clinic healthy("retry");
  healthy.finish();
  Clinic clinic("retry", sim::profiled(healthy.status(), quick_settings()));
  clinic.run_into_main(2'000);
  clinic.plant(divider_fault(0));
  const Diagnosis diagnosis = clinic.diagnose();
  EXPECT_EQ(diagnosis.symptom, Symptom::Loop);
  EXPECT_THAT(diagnosis, convicts(0, Route::SecondReplay));
}

// The tile ties the spare inputs low, so this starts behind them. A proof covers the step before.
TEST(Detector, AUsersCheckerStartsADiagnosis) {
  Clinic clinic("divide");
  clinic.run_into_main(0);
  clinic.plant(
      {.core = 0, .variable = "mswat.resilience.detectors.symptoms_q", .bit = soc::SymptomChecker});
  clinic.run_until(Phase::Screening);
  clinic.heal_all();
  EXPECT_EQ(clinic.diagnose().symptom, Symptom::Checker);
  EXPECT_EQ(clinic.diagnose().verdict, Verdict::Transient);
}

TEST(Detector, Panic) {
  sim::MemoryImage image = patient_image("divide");
  image.segments.push_back({.address = OutputRootAddress, .bytes = {1, 0, 0, 0}});
  expect_software_bug(image, Symptom::Panic, 255);
}

TEST(Detector, DeadlockStopsTheMachineWithItsOutput) {
  Clinic clinic("deadlock");
  EXPECT_EQ(clinic.finish().standard_output, "begun\n");
  EXPECT_TRUE(clinic.status().stopped());
  EXPECT_EQ(clinic.diagnose().symptom, Symptom::Deadlock);
  EXPECT_EQ(clinic.diagnose().verdict, Verdict::SoftwareBug);
}

// Each threshold starts at half of what the program needs, so one dismissal must be enough.
TEST(Detector, FalseAlarmsAreDismissedAndRaiseTheThreshold) {
  Clinic profile("keep_pointer");
  const sim::GuestResult expected = profile.finish();
  for (const Symptom symptom : {Symptom::Loop, Symptom::HighOs}) {
    sim::MswatSettings settings = quick_settings();
    if (symptom == Symptom::Loop) settings.loop_cycles = profile.status().loop_peak / 2;
    if (symptom == Symptom::HighOs)
      settings.high_os_instructions = profile.status().high_os_peak / 2;
    Clinic clinic("keep_pointer", settings);
    EXPECT_EQ(clinic.finish(), expected);
    ASSERT_EQ(clinic.status().diagnoses.size(), 1);
    EXPECT_EQ(clinic.status().diagnoses[0].symptom, symptom);
    EXPECT_EQ(clinic.status().symptoms(), 0);
  }
}

TEST(FaultFree, NoDetectorFiresAndCheckpointsKeepTheirHorizon) {
  const sim::MswatSettings settings = quick_settings();
  Clinic clinic("share", settings, true);
  EXPECT_EQ(clinic.finish().standard_output, SharedOutput);
  EXPECT_THAT(clinic.status().diagnoses, testing::IsEmpty());
  const auto& kept = clinic.status().kept_checkpoint_cycles;
  ASSERT_EQ(kept.size(), soc::CheckpointSlots);
  EXPECT_GE(kept[kept.size() - 2] - kept[0],
            settings.horizon_cycles() - settings.checkpoint_cycles);
}

TEST(FaultFree, ForcedDiagnosisNeverDivergesOrChangesTheOutput) {
  for (const std::uint64_t seed : sim::test::seeds(3)) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    sim::MswatSettings settings = quick_settings();
    settings.force_at = 1 + random() % (main_cycle() + 120'000);
    settings.checkpoint_cycles = 5'000 + random() % 10'000;
    settings.first_iteration_cycles = 500 + random() % 3'000;
    settings.trace_cycles = 15'000;
    settings.fifo_words = 1 + random() % soc::TraceFifoWords;
    settings.log_bytes = 1024 << random() % 6;
    Clinic clinic("share", settings, true);
    EXPECT_EQ(clinic.finish().standard_output, SharedOutput);
    const Diagnosis diagnosis = clinic.diagnose();
    EXPECT_EQ(diagnosis.verdict, Verdict::Dismissed);
    EXPECT_GE(diagnosis.times_in(Phase::FirstReplay), 2);
    EXPECT_FALSE(clinic.saw_divergence());
    constexpr unsigned StillBuffered = 8 * (soc::TraceFifoWords + 16);
    for (const unsigned bytes : {diagnosis.load_log_bytes, diagnosis.compare_log_bytes}) {
      EXPECT_GT(bytes, 0);
      EXPECT_LE(bytes, settings.log_bytes + StillBuffered);
    }
  }
}

TEST(FaultFree, CodeThatChangesUnderTheTraceBlamesNoCore) {
  Clinic clinic("rewrite_code", forced_in_the_loop());
  EXPECT_EQ(clinic.diagnose().verdict, Verdict::Dismissed);
  EXPECT_TRUE(clinic.saw_divergence());
  EXPECT_EQ(clinic.finish().standard_output, "begun\n499500\n");
}

// x0 has no RAT entry, and its physical register holds only zeros.
bool can_matter(const harness::Fault& fault) {
  using harness::Structure;
  if (fault.site.structure == Structure::Rat) return fault.entry != 0;
  return fault.site.structure != Structure::Regfile || fault.entry != 0 ||
         fault.kind == harness::FaultKind::Stuck1;
}

// Each fault starts with the routine, so nothing else can find it. A seed draws one per structure.
TEST(RomRoutine, ConvictsAnyStuckBit) {
  sim::MswatSettings settings;
  settings.force_at = 1;
  settings.trace_cycles = 1;
  Clinic clinic("divide", settings);
  sim::Machine& machine = clinic.machine();
  clinic.run_until(Phase::RomRoutine);
  const sim::Machine::Snapshot start = machine.snapshot();

  for (const std::uint64_t seed : sim::test::seeds(6)) {
    std::mt19937_64 random(seed);
    std::map<harness::Structure, std::vector<harness::Site>> structures;
    for (const harness::Site& site : harness::machine_sites()) {
      structures[site.structure].push_back(site);
    }
    for (const auto& [structure, sites] : structures) {
      harness::Fault fault{.site = sites[random() % sites.size()]};
      fault.entry = random() % fault.site.depth;
      fault.bit = random() % fault.site.width;
      fault.kind = random() % 2 == 0 ? harness::FaultKind::Stuck0 : harness::FaultKind::Stuck1;
      if (!can_matter(fault)) continue;
      const harness::Injector injector({&fault, 1});
      for (machine.restore(start); clinic.status().diagnosing(); machine.step()) {
        injector.apply(machine);
      }
      EXPECT_THAT(clinic.status().diagnoses[0], convicts(fault.site.core, Route::RomRoutine))
          << fault.text();
    }
  }
}

TEST(Settings, OutOfRangeNamesTheSettingAndItsRange) {
  sim::MswatSettings settings;
  settings.fifo_words = 0;
  EXPECT_THAT([&] { (void)sim::setting_words(settings); },
              testing::ThrowsMessage<std::invalid_argument>(
                  testing::HasSubstr("fifo-words is 0: choose a value from 1 to")));
}

TEST(Settings, AProfileFillsInOnlyWhatWasLeftOpen) {
  sim::MswatStatus run;
  run.high_os_peak = 30'000;
  run.loop_peak = 40'000;
  sim::MswatSettings given;
  given.loop_cycles = 50'000;
  given.checkpoint_cycles = 2'000;
  const sim::MswatSettings filled = sim::profiled(run, given);
  EXPECT_EQ(filled.high_os_instructions, 60'000);
  EXPECT_EQ(filled.loop_cycles, 50'000);
  EXPECT_EQ(filled.checkpoint_cycles, 2'000);
  given.loop_cycles = 39'000;
  EXPECT_THROW((void)sim::profiled(run, given), std::invalid_argument);
}

TEST(Settings, TheHorizonOutlastsEveryDetector) {
  sim::MswatStatus slow;
  slow.loop_peak = 3'000'000;
  for (const sim::MswatSettings& settings : {sim::MswatSettings{}, sim::profiled(slow, {})}) {
    EXPECT_GT(settings.horizon_cycles(), settings.slowest_detector_cycles());
  }
}

}  // namespace
}  // namespace tests
