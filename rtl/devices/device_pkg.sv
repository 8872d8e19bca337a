// What the devices share: who they are, and how 32-bit registers sit in a doubleword access.
package device_pkg;
  import soc_pkg::*;

  typedef enum logic [2:0] {
    DeviceNone,  // Reads as zero and ignores writes.
    DeviceFinisher,
    DeviceClint,
    DevicePlic,
    DeviceUart,
    DeviceRom,
    DeviceHub
  } device_e;

  localparam int InterruptSources = 32;  // Source 0 does not exist.
  localparam int UartInterrupt = 10;
  typedef logic [InterruptSources-1:0] sources_t;

  function automatic device_e device_at(paddr_t address);
    if (within_region(address, HubBase, HubBytes)) return DeviceHub;
    if (within_region(address, RomBase, RomBytes)) return DeviceRom;
    if (within_region(address, ClintBase, ClintBytes)) return DeviceClint;
    if (within_region(address, UartBase, UartBytes)) return DeviceUart;
    if (within_region(address, PlicBase, PlicBytes)) return DevicePlic;
    if (within_region(address, FinisherBase, FinisherBytes)) return DeviceFinisher;
    return DeviceNone;
  endfunction
endpackage
