func.func @f(%x: tensor<2xf32>) {
  %0 = quant.qcast %x : tensor<2xf32> to tensor<2x!quant.uniform<i8<-8:7>:f32, 0.5:1>>
  %1 = quant.scast %0 : tensor<2x!quant.uniform<i8<-8:7>:f32, 0.5:1>> to tensor<2xi8>
  return
}

// -----

func.func @f(%x: tensor<2x!quant.uniform<u8:f32:0, {0.5:128, 2.0}>>) {
  %0 = quant.dcast %x : tensor<2x!quant.uniform<u8:f32:0, {0.5:128, 2.0}>> to tensor<2xf32>
  return
}

// -----

func.func @f(%x: f16) {
  // expected-error @+1 {{expressed type in quantized type expected to match float type}}
  %0 = quant.qcast %x : f16 to !quant.uniform<i8<-8:7>:f32, 0.5:1>
  return
}

// -----

func.func @f(%x: i16) {
  // expected-error @+1 {{storage type in quantized type expected to match integer type}}
  %0 = quant.scast %x : i16 to !quant.uniform<i8<-8:7>:f32, 0.5:1>
  return
}

// -----

// expected-error @+1 {{illegal storage type size: 64}}
func.func @f(%x: !quant.uniform<i64:f32, 0.5>) {
  return
}

// -----

// expected-error @+1 {{illegal storage type minimum: -1}}
func.func @f(%x: !quant.uniform<u8<-1:255>:f32, 0.5>) {
  return
}

// -----

// expected-error @+1 {{illegal storage type maximum: 128}}
func.func @f(%x: !quant.uniform<i8<-128:128>:f32, 0.5>) {
  return
}

// -----

// expected-error @+1 {{invalid kind of type specified}}
func.func @f(%x: !quant.uniform<i8:i32, 0.5>) {
  return
}
