// Side effects and speculation.

class Resource<string resourceName> { string name = resourceName; }
class IntrinsicResource<string resourceName> : Resource<"::mlir::SideEffects::" # resourceName>;
def DefaultResource : IntrinsicResource<"DefaultResource">;
def AutomaticAllocationScopeResource : IntrinsicResource<"AutomaticAllocationScopeResource">;

class EffectRange<bits<1> val> { bits<1> Value = val; }
def PartialEffect : EffectRange<0>;
def FullEffect : EffectRange<1>;

class EffectOpInterfaceBase<string name, string baseEffect> : OpInterface<name> { string baseEffectName = baseEffect; }
class SideEffect<EffectOpInterfaceBase interface, string effectName, Resource resourceReference, int effectStage,
                 EffectRange range> : OpVariableDecorator {
  string effect = effectName;
  string resource = resourceReference.name;
  int stage = effectStage;
  bit effectOnFullRegion = range.Value;
  string baseEffectName = interface.baseEffectName;
  string cppNamespace = interface.cppNamespace;
  string interfaceTrait = interface.trait;
}
class SideEffectsTraitBase<EffectOpInterfaceBase parentInterface, list<SideEffect> staticEffects>
    : OpInterfaceTrait<parentInterface.cppInterfaceName> {
  list<SideEffect> effects = staticEffects;
  string baseEffectName = parentInterface.baseEffectName;
  let cppNamespace = parentInterface.cppNamespace;
}

// Effects on memory.

def MemoryEffectsOpInterface : EffectOpInterfaceBase<"MemoryEffectOpInterface", "::mlir::MemoryEffects::Effect"> {
  let cppNamespace = "::mlir";
}
class MemoryEffect<string effectName, Resource resource, int stage, EffectRange range>
  : SideEffect<MemoryEffectsOpInterface, effectName, resource, stage, range>;
class MemoryEffects<list<MemoryEffect> effects = []> : SideEffectsTraitBase<MemoryEffectsOpInterface, effects>;

class MemAlloc<Resource resource, int stage = 0, EffectRange range = PartialEffect>
  : MemoryEffect<"::mlir::MemoryEffects::Allocate", resource, stage, range>;
class MemAllocAt<int stage, EffectRange range = PartialEffect> : MemAlloc<DefaultResource, stage, range>;
def MemAlloc : MemAlloc<DefaultResource>;

class MemFree<Resource resource, int stage = 0, EffectRange range = PartialEffect>
  : MemoryEffect<"::mlir::MemoryEffects::Free", resource, stage, range>;
class MemFreeAt<int stage, EffectRange range = PartialEffect> : MemFree<DefaultResource, stage, range>;
def MemFree : MemFree<DefaultResource>;

class MemRead<Resource resource, int stage = 0, EffectRange range = PartialEffect>
  : MemoryEffect<"::mlir::MemoryEffects::Read", resource, stage, range>;
class MemReadAt<int stage, EffectRange range = PartialEffect> : MemRead<DefaultResource, stage, range>;
def MemRead : MemRead<DefaultResource>;

class MemWrite<Resource resource, int stage = 0, EffectRange range = PartialEffect>
  : MemoryEffect<"::mlir::MemoryEffects::Write", resource, stage, range>;
class MemWriteAt<int stage, EffectRange range = PartialEffect> : MemWrite<DefaultResource, stage, range>;
def MemWrite : MemWrite<DefaultResource>;

def NoMemoryEffect : MemoryEffects;
def RecursiveMemoryEffects : NativeOpTrait<"HasRecursiveMemoryEffects">;

foreach when = ["Always", "Recursively"] in {
  defvar marker = when # "SpeculatableImplTrait";
  def "" # marker : NativeOpTrait<marker>;
  def "" # when # Speculatable : TraitList<[ConditionallySpeculatable, !cast<Trait>(marker)]>;
}
def Pure : TraitList<[AlwaysSpeculatable, NoMemoryEffect]>;
