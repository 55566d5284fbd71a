Shaders: [{Stage: Compute, Entry: main}]
DispatchParameters: {DispatchGroupCount: [2, 1, 1]}
Buffers:
  - {Name: Lights, Format: Float32, Stride: 16, Data: [1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0]}
  - {Name: Scene, Format: Hex32, Data: [0x3F800000, 0x40000000, 0, 0, 0x40400000, 0x40800000, 3]}
  - {Name: Out, Format: Float32, Stride: 4, FillSize: 100000}
DescriptorSets:
  - Resources:
      - {Name: Lights, Kind: StructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
      - {Name: Scene, Kind: ConstantBuffer, DirectXBinding: {Register: 0, Space: 0}}
      - {Name: Out, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
