// A dialect of pairs, in IRDL. A constraint that is used twice stands for the same type both times.

irdl.dialect @pair {
  irdl.type @of {
    %element = irdl.any
    irdl.parameters(element: %element)
  }

  irdl.operation @make {
    %element = irdl.any
    %pair = irdl.parametric @pair::@of<%element>
    irdl.operands(first: %element, second: %element)
    irdl.results(pair: %pair)
  }

  irdl.operation @split {
    %element = irdl.any
    %pair = irdl.parametric @pair::@of<%element>
    irdl.operands(pair: %pair)
    irdl.results(first: %element, second: %element)
  }
}
