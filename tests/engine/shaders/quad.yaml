Shaders: [{Stage: Vertex, Entry: vertex}, {Stage: Pixel, Entry: pixel}]
Buffers:
  - Name: Corners
    Format: Float32
    # One triangle over the whole target, a nearer one over its left column, and one behind both.
    Data: [-1, 1, 0.5, 1, 0, 0,    3, 1, 0.5, 1, 2, 0,    -1, -3, 0.5, 1, 0, 2,
           0, 1, 0.2, 1, 0.5, 0,   0, -3, 0.2, 1, 0.5, 2, -2, 1, 0.2, 1, -0.5, 0,
           -1, 1, 0.7, 1, 0, 0,    3, 1, 0.7, 1, 2, 0,    -1, -3, 0.7, 1, 0, 2]
  - {Name: Picture, Format: Float32, Data: [0.25, 0.5, 0.75, 999], OutputProps: {Width: 2, Height: 2, Depth: 1}}
  - {Name: Target, Format: Float32, Channels: 4, FillSize: 64, OutputProps: {Width: 2, Height: 2, Depth: 1}}
Samplers: [{Name: Smooth}]
Bindings:
  VertexBuffer: Corners
  VertexAttributes:
    - {Name: POSITION, Format: Float32, Channels: 4, Offset: 0}
    - {Name: TEXCOORD, Format: Float32, Channels: 2, Offset: 16}
  RenderTarget: Target
DescriptorSets:
  - Resources:
      - {Name: Picture, Kind: Texture2D, DirectXBinding: {Register: 0, Space: 0}}
      - {Name: Smooth, Kind: Sampler, DirectXBinding: {Register: 0, Space: 0}}
