// A body of ten limbs, in metres and radians.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "firmware/workloads/vector.h"

namespace workload {

inline constexpr std::size_t Limbs = 10;

// The swing of each limb against its parent, and then the body's place and heading on the floor.
enum Coordinate : std::size_t { PoseX = Limbs, PoseZ, PoseHeading, Coordinates };
using Pose = std::array<float, Coordinates>;

struct Limb {
  Vector start;
  Vector end;
  float radius;
};
using Body = std::array<Limb, Limbs>;

struct Bone {
  int parent;    // Whose end it starts from; the pelvis if negative.
  float aside;   // From there.
  float length;  // Negative if it hangs down.
  float radius;
  float stride;  // How far it swings in a walk.
};
inline constexpr std::array<Bone, Limbs> Skeleton = {{
    {-1, 0, 0.55F, 0.16F, 0.05F},  // Torso and head.
    {0, 0, 0.25F, 0.1F, 0.05F},
    {0, 0.25F, -0.3F, 0.06F, 0.5F},  // Arms.
    {2, 0, -0.3F, 0.05F, 0.3F},
    {0, -0.25F, -0.3F, 0.06F, -0.5F},
    {4, 0, -0.3F, 0.05F, -0.3F},
    {-1, 0.11F, -0.45F, 0.08F, -0.45F},  // Legs.
    {6, 0, -0.45F, 0.07F, 0.2F},
    {-1, -0.11F, -0.45F, 0.08F, 0.45F},
    {8, 0, -0.45F, 0.07F, -0.2F},
}};

// The pelvis is at height zero.
inline Body body_in(const Pose& pose) {
  const Vector forward{std::cos(pose[PoseHeading]), 0, std::sin(pose[PoseHeading])};
  const Vector side{-forward.z, 0, forward.x};
  Body body;
  std::array<float, Limbs> swings;
  for (std::size_t i = 0; i < Limbs; ++i) {
    const Bone& bone = Skeleton[i];
    const bool on_pelvis = bone.parent < 0;
    swings[i] = pose[i] + (on_pelvis ? 0 : swings[bone.parent]);
    const Vector joint = on_pelvis ? Vector{pose[PoseX], 0, pose[PoseZ]} : body[bone.parent].end;
    const Vector start = joint + side * bone.aside;
    const Vector direction = forward * std::sin(swings[i]) + Vector{0, std::cos(swings[i]), 0};
    body[i] = {start, start + direction * bone.length, bone.radius};
  }
  return body;
}

// The truth that the cameras film.
inline Pose walking_pose(int frame) {
  const auto time = static_cast<float>(frame);
  Pose pose;
  for (std::size_t i = 0; i < Limbs; ++i) pose[i] = Skeleton[i].stride * std::sin(0.3F * time);
  pose[PoseX] = (0.06F * time) - 0.1F;
  pose[PoseZ] = 0.03F * time;
  pose[PoseHeading] = 0.4F + (0.03F * time);
  return pose;
}

}  // namespace workload
