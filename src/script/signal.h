// How a signal reaches Lua code. The first two functions are safe in a signal handler on the main thread.
#pragma once

#include <stdbool.h>

// Call it after interrupt_set.
void script_notice_interrupt(void);

// Whether work is under way that heeds a signal by itself and has files to finish. Outside it, a process that
// outlives a signal is stuck where no hook reaches, such as in io.read, and may be ended.
bool script_is_winding_up(void);
// Gives the earlier value.
bool script_set_winding_up(bool is_winding_up);
