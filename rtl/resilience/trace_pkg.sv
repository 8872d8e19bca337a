// The format of a trace: the paper's loadLog and compareLog, merged into one stream of words.
// Each entry is a header and perhaps a payload. Plain instructions have none, and are only counted.
package trace_pkg;
  import soc_pkg::*;
  import core_port_pkg::*;

  typedef enum logic [1:0] {
    EntryEvent,  // One instruction or trap.
    EntryPages,  // `check` holds the physical pages that fetches use from here on.
    EntryEnd
  } entry_e;

  typedef logic [45:0] check_t;
  typedef logic [5:0] gap_t;
  typedef ppn_t [1:0] fetch_pages_t;  // For even and odd virtual pages.
  localparam fetch_pages_t FirstPages = {2{RomBase[31:12]}};

  typedef struct packed {
    check_t check;  // A load's address parity, a store's address, or else the next PC.
    logic [4:0] cause;
    logic stored;
    logic has_input;
    retired_e kind;
    gap_t gap;  // Plain instructions before this entry.
    entry_e entry;
  } header_t;

  // Each of these reads only a part of its argument.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic is_plain(retired_info_t info);
    return info.kind == RetiredOther && !info.has_input;
  endfunction

  function automatic logic has_payload(header_t header);
    return header.has_input || header.kind inside {RetiredStore, RetiredTrap};
  endfunction

  // Entries that give the replay something are the loadLog, and the rest the compareLog.
  function automatic logic in_load_log(header_t header);
    return header.has_input || header.entry == EntryPages;
  endfunction

  // Any one wrong bit shows, and any number within a virtual address's 39.
  function automatic check_t fold(word_t word);
    return word[45:0] ^ check_t'(word[63:46]);
  endfunction

  function automatic header_t header_of(retired_t record);
    header_t header = '0;
    header.kind = record.info.kind;
    header.has_input = record.info.has_input;
    header.stored = record.info.stored;
    if (header.kind == RetiredTrap) header.cause = record.info.cause;
    case (header.kind)
      RetiredLoad: header.check = check_t'(^record.address);
      RetiredStore: header.check = fold(record.address);
      RetiredAtomic: header.check = fold(record.address + (header.stored ? record.store_data : '0));
      default: header.check = fold(record.next_pc);
    endcase
    return header;
  endfunction

  function automatic word_t payload_of(retired_t record);
    if (record.info.kind == RetiredTrap) return record.address;
    return record.info.has_input ? record.loaded : record.store_data;
  endfunction

  // `pages`, brought up to date with how `record` was fetched.
  function automatic fetch_pages_t pages_for(retired_t record, fetch_pages_t pages);
    fetch_pages_t updated = pages;
    if (record.info.kind != RetiredTrap || !record.info.has_input) begin
      updated[record.pc[12]] = record.info.fetch_page;
      if (&record.pc[11:1]) updated[!record.pc[12]] = record.info.fetch_page_end;
    end
    return updated;
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */
endpackage
