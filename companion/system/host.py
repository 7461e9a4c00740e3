"""All that differs between operating systems. `_posix.py` and `_windows.py` each provide it."""

import sys

if sys.platform == "win32":
    from . import _windows as _this
else:
    from . import _posix as _this

IS_LINUX = sys.platform == "linux"

# Time. Two processes read the same clock, and it ticks at least once a microsecond.
monotonic = _this.monotonic

# Processes
STOP_SIGNALS = _this.STOP_SIGNALS
on_stop_signal = _this.on_stop_signal
child_options = _this.child_options
handle_for_child = _this.handle_for_child
inherited_file = _this.inherited_file
kill = _this.kill
thaw = _this.thaw
reload = _this.reload
until_input_ends = _this.until_input_ends
ask_for_real_time = _this.ask_for_real_time
give_way = _this.give_way
ParentPipe = _this.ParentPipe

# Files
OUTPUT_ENCODING = _this.OUTPUT_ENCODING
SQLITE_WITHOUT_LOCKS = _this.SQLITE_WITHOUT_LOCKS
sync_folder = _this.sync_folder
open_to_append = _this.open_to_append

# The network
MOST_CONNECTIONS = _this.MOST_CONNECTIONS
new_server_loop = _this.new_server_loop
MOSQUITTO_FOLDERS = _this.MOSQUITTO_FOLDERS

# The desktop
has_desktop = _this.has_desktop
show_message = _this.show_message
add_launcher = _this.add_launcher

# Serial ports
EXAMPLE_PORT = _this.EXAMPLE_PORT
PortSettingError = _this.PortSettingError
is_port_name = _this.is_port_name
lasting_port_name = _this.lasting_port_name
next_byte = _this.next_byte
port_has_gone = _this.port_has_gone
port_error_code = _this.port_error_code
how_to_get_port = _this.how_to_get_port
VirtualPort = _this.VirtualPort
