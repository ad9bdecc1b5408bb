// expected-error @+1 {{axis size must be at least 1, got: 0}}
sdy.mesh @empty_axis = <["x"=0]>

// -----

// expected-error @+1 {{duplicate axis name: "x"}}
sdy.mesh @one_name_for_two_axes = <["x"=2, "x"=2]>

// -----

// expected-error @+1 {{device id must be non-negative, got: -4}}
sdy.mesh @negative_device = <[], device_ids=[-4]>

// -----

// expected-error @+1 {{axes is empty and device_ids has more than one element}}
sdy.mesh @two_devices_without_axes = <[], device_ids=[0, 1]>

// -----

// expected-error @+1 {{total product of axis sizes must match total number of device ids, got: 3 != 2}}
sdy.mesh @too_few_devices = <["x"=3], device_ids=[1, 0]>

// -----

// expected-error @+1 {{sorted device ids must be iota(product(axes))}}
sdy.mesh @device_twice = <["x"=2], device_ids=[1, 1]>

// -----

// expected-error @+1 {{requires attribute 'mesh'}}
"sdy.mesh"() <{sym_name = "nothing"}> : () -> ()

// -----

// JAX differs: only StableHLO's own tools take this in place of a mesh.
"sdy.mesh"() <{sym_name = "stand_in"}> {stablehlo.mesh = {axes = []}} : () -> ()
