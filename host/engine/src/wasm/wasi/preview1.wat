;; WASI 0.1, as an adapter that is linked to a core module. A function that is not here answers EBADF, since a plugin
;; has no descriptor but the three standard ones.
;;
;; The clocks and the random numbers do not call the host. A component may call nothing outside itself while the host
;; allocates in it, and a garbage collector reads the clocks during any allocation.
(import "env" "memory" (memory 0))
(import "pilotage:host/preview1" "write" (func $write (param i32 i32)))
(import "pilotage:host/preview1" "sleep" (func $sleep (param i64)))
(import "pilotage:host/preview1" "exit" (func $exit (param i32)))

;; The wall clock. The host sets it after the plugin's initialisation, which therefore sees the start of 1970.
(global $wall (mut i64) (i64.const 0))
;; Go refuses a monotonic clock that reads zero.
(global $monotonic (mut i64) (i64.const 1))
(global $seed (mut i64) (i64.const 1))

(func (export "pilotage-set-clock") (param $nanos i64)
  (global.set $wall (local.get $nanos)))

(func $clock (param $id i32) (result i64)
  (select (global.get $monotonic) (global.get $wall) (local.get $id)))

(func (export "clock_time_get") (param $id i32) (param i64) (param $time i32) (result i32)
  (i64.store (local.get $time) (call $clock (local.get $id)))
  (i32.const 0))

(func (export "clock_res_get") (param i32) (param $resolution i32) (result i32)
  (i64.store (local.get $resolution) (i64.const 1))
  (i32.const 0))

;; A linear congruential generator with Knuth's constants, of which the top byte is taken.
(func (export "random_get") (param $at i32) (param $left i32) (result i32)
  (loop $next
    (if (local.get $left) (then
      (global.set $seed
        (i64.add (i64.mul (global.get $seed) (i64.const 6364136223846793005)) (i64.const 1442695040888963407)))
      (i64.store8 (local.get $at) (i64.shr_u (global.get $seed) (i64.const 56)))
      (local.set $at (i32.add (local.get $at) (i32.const 1)))
      (local.set $left (i32.sub (local.get $left) (i32.const 1)))
      (br $next))))
  (i32.const 0))

(func (export "args_sizes_get") (export "environ_sizes_get") (param $count i32) (param $bytes i32) (result i32)
  (i32.store (local.get $count) (i32.const 0))
  (i32.store (local.get $bytes) (i32.const 0))
  (i32.const 0))

(func (export "args_get") (export "environ_get") (param i32 i32) (result i32)
  (i32.const 0))

(func (export "sched_yield") (result i32)
  (i32.const 0))

(func (export "proc_exit") (param $code i32)
  (call $exit (local.get $code)))

;; The standard descriptors are character devices with no flags, and with the rights to read and to write.
(func (export "fd_fdstat_get") (param $fd i32) (param $stat i32) (result i32)
  (if (i32.gt_u (local.get $fd) (i32.const 2)) (then (return (i32.const 8))))
  (i64.store (local.get $stat) (i64.const 2))
  (i64.store offset=8 (local.get $stat) (i64.const 0x42))
  (i64.store offset=16 (local.get $stat) (i64.const 0))
  (i32.const 0))

;; The standard input is empty.
(func (export "fd_read") (param $fd i32) (param i32 i32) (param $read i32) (result i32)
  (if (local.get $fd) (then (return (i32.const 8))))
  (i32.store (local.get $read) (i32.const 0))
  (i32.const 0))

(func (export "fd_write") (param $fd i32) (param $part i32) (param $left i32) (param $written i32) (result i32)
  (local $total i32)
  (if (i32.gt_u (i32.sub (local.get $fd) (i32.const 1)) (i32.const 1)) (then (return (i32.const 8))))
  (loop $next
    (if (local.get $left) (then
      (call $write (i32.load (local.get $part)) (i32.load offset=4 (local.get $part)))
      (local.set $total (i32.add (local.get $total) (i32.load offset=4 (local.get $part))))
      (local.set $part (i32.add (local.get $part) (i32.const 8)))
      (local.set $left (i32.sub (local.get $left) (i32.const 1)))
      (br $next))))
  (i32.store (local.get $written) (local.get $total))
  (i32.const 0))

;; Sleeps until the last of the timeouts, and reports every subscription as ready. A subscription has 48 bytes: its
;; user data at 0, its kind at 8, and for a clock the id at 16, the timeout at 24, and at 40 whether that is absolute.
;; An event has 32: the user data at 0, an error at 8, and the kind at 10.
(func (export "poll_oneoff") (param $wanted i32) (param $event i32) (param $left i32) (param $count i32) (result i32)
  (local $timeout i64) (local $start i64) (local $longest i64)
  (i32.store (local.get $count) (local.get $left))
  (loop $next
    (if (local.get $left) (then
      (if (i32.eqz (i32.load8_u offset=8 (local.get $wanted))) (then
        (local.set $timeout (i64.load offset=24 (local.get $wanted)))
        (if (i32.and (i32.load16_u offset=40 (local.get $wanted)) (i32.const 1)) (then
          (local.set $start (call $clock (i32.load offset=16 (local.get $wanted))))
          (local.set $timeout (select
            (i64.sub (local.get $timeout) (local.get $start))
            (i64.const 0)
            (i64.gt_u (local.get $timeout) (local.get $start))))))
        (if (i64.gt_u (local.get $timeout) (local.get $longest)) (then (local.set $longest (local.get $timeout))))))
      (memory.fill (local.get $event) (i32.const 0) (i32.const 32))
      (i64.store (local.get $event) (i64.load (local.get $wanted)))
      (i32.store8 offset=10 (local.get $event) (i32.load8_u offset=8 (local.get $wanted)))
      (local.set $wanted (i32.add (local.get $wanted) (i32.const 48)))
      (local.set $event (i32.add (local.get $event) (i32.const 32)))
      (local.set $left (i32.sub (local.get $left) (i32.const 1)))
      (br $next))))
  (if (i64.ne (local.get $longest) (i64.const 0)) (then
    (call $sleep (local.get $longest))
    (global.set $monotonic (i64.add (global.get $monotonic) (local.get $longest)))))
  (i32.const 0))
