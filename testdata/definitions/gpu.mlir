!a = !gpu.mma_matrix<16x16xf16, "AOp">
!b = !gpu.mma_matrix<16x16xf16, "BOp">
!c = !gpu.mma_matrix<16x16xf16, "COp">

module attributes {gpu.container_module} {
  gpu.module @empty {}
  gpu.module @targeted <#gpu.select_object<0>> [#nvvm.target] attributes {test.note} {
    "test.use"(%later) : (i32) -> ()
    %later = arith.constant 1 : i32
  }
  gpu.binary @plain [#gpu.object<#nvvm.target, "code">]
  gpu.binary @chosen <#gpu.select_object<0>> {test.note} [#gpu.object<#nvvm.target, "code">]

  gpu.module @kernels {
    gpu.func @nothing() kernel {
      gpu.return
    }
    gpu.func @scale(%x: f32 {test.note}, %m: memref<8xf32>)
        workgroup(%w: memref<8xf32, 3> {test.note}, %v: memref<4xf32, 3>)
        private(%p: memref<1xf32, 5>) kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
      "test.use"(%p, %v, %m) : (memref<1xf32, 5>, memref<4xf32, 3>, memref<8xf32>) -> ()
      gpu.return
    }
    gpu.func @"a helper"(%x: f32) -> (f32 {test.note}) private(%p: memref<1xf32, 5> {test.note}) {
      gpu.return %x : f32
    }
    gpu.func @ids() {
      %0 = gpu.thread_id x
      %1 = gpu.block_id y upper_bound 16
      %2 = gpu.block_dim z {test.note}
      %3 = gpu.grid_dim x
      %4 = gpu.global_id x
      %5 = gpu.cluster_id x
      %6 = gpu.cluster_dim x
      %7 = gpu.cluster_block_id x
      %8 = gpu.cluster_dim_blocks x
      %9 = gpu.lane_id
      %10 = gpu.lane_id upper_bound 32
      %11 = gpu.subgroup_id : index
      %12 = gpu.subgroup_size upper_bound 64 : index
      %13 = gpu.num_subgroups : index
      %14 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      gpu.barrier
      gpu.printf "none\n"
      gpu.printf "%d %d\n", %0, %1 : index, index
      gpu.return
    }
    gpu.func @lanes(%x: f32, %n: i32, %lane: index, %v: vector<32xf32>) {
      %0 = gpu.all_reduce add %x {} : (f32) -> f32
      %1 = gpu.all_reduce %x uniform {
      ^bb0(%l: f32, %r: f32):
        gpu.yield %l : f32
      } {test.note} : (f32) -> f32
      %2 = gpu.subgroup_reduce mul %x : (f32) -> f32
      %3 = gpu.subgroup_reduce maxsi %n uniform cluster(size = 4) : (i32) -> i32
      %4 = gpu.subgroup_reduce xor %n cluster(size = 4, stride = 2) : (i32) -> i32
      %5, %6 = gpu.shuffle down %x, %n, %n : f32
      %7:2 = gpu.rotate %x, 3, 8 : f32
      %8 = gpu.subgroup_broadcast %x, first_active_lane : f32
      %9 = gpu.subgroup_broadcast %x, specific_lane %n : f32
      gpu.warp_execute_on_lane_0(%lane)[32] {
      }
      %10 = gpu.warp_execute_on_lane_0(%lane)[16] args(%x : f32) -> (vector<2xf32>) {
      ^bb0(%y: f32):
        gpu.yield %v : vector<32xf32>
      } {test.note}
      gpu.return
    }
    gpu.func @fragments(%m: memref<32x32xf16>, %i: index, %h: f16, %b: !b) {
      %a = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index}
        : memref<32x32xf16> -> !a
      %c = gpu.subgroup_mma_constant_matrix %h : !gpu.mma_matrix<16x16xf16, "COp">
      %d = gpu.subgroup_mma_constant_matrix %h : !c
      %0 = gpu.subgroup_mma_compute %a, %b, %c {a_transpose} : !a, !b -> !c
      %1 = gpu.subgroup_mma_elementwise addf %0, %d : (!c, !c) -> !c
      %2 = gpu.subgroup_mma_extract_thread_local %1[%i] : !c -> f16
      %3 = gpu.subgroup_mma_insert_thread_local %2, %1[%i] : f16, !c -> !c
      gpu.subgroup_mma_store_matrix %3, %m[%i, %i] {leadDimension = 32 : index}
        : !c, memref<32x32xf16>
      gpu.return
    }
  }

  func.func @launches(%i: index, %j: index, %k: index, %n: i32, %x: f32, %m: memref<8xf32>) {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %i, %gy = %j, %gz = %k)
               threads(%tx, %ty, %tz) in (%sx = %k, %sy = %j, %sz = %i) {
      "test.use"(%bx, %ty, %gz, %sx) : (index, index, index, index) -> ()
      gpu.terminator
    }
    %t = gpu.wait async
    %u = gpu.launch async [%t] clusters(%cx, %cy, %cz) in (%dx = %j, %dy = %j, %dz = %k)
        blocks(%bx, %by, %bz) in (%gx = %i, %gy = %j, %gz = %k)
        threads(%tx, %ty, %tz) in (%sx = %k, %sy = %j, %sz = %i)
        dynamic_shared_memory_size %n module(@outlined) function(@body)
        workgroup(%w: memref<8xf32, 3>) private(%p: memref<1xf32, 5>) {
      "test.use"(%cy, %dz, %bx, %sy) : (index, index, index, index) -> ()
      "test.use"(%p, %w) : (memref<1xf32, 5>, memref<8xf32, 3>) -> ()
      gpu.terminator
    } {test.note}
    gpu.launch_func @kernels::@nothing blocks in (%i, %j, %k) threads in (%k, %j, %i)
    %v = gpu.launch_func async [%t, %u] @kernels::@scale clusters in (%j, %j, %j)
        blocks in (%i, %j, %k) threads in (%k, %j, %i) dynamic_shared_memory_size %n
        args(%x : f32, %m : memref<8xf32>) {test.note}
    %stream = "test.stream"() : () -> !llvm.ptr
    gpu.launch_func <%stream : !llvm.ptr> @kernels::@nothing clusters in (%n, %n, %n)
        blocks in (%n, %n, %n) threads in (%n, %n, %n) : i32
    gpu.wait [%u, %v]
    gpu.wait
    return
  }

  func.func @memory(%i: index, %n: i32, %x: f32, %any: memref<*xf32>) {
    gpu.set_default_device %n
    gpu.host_register %any : memref<*xf32>
    gpu.host_unregister %any : memref<*xf32>
    %a = gpu.alloc host_shared () : memref<8xf32>
    %b, %t = gpu.alloc async (%i) : memref<?xf32>
    %c:2 = gpu.alloc async [%t] ()[%i] : memref<8xf32, affine_map<(d0)[s0] -> (d0 + s0)>>
    gpu.memcpy %a, %b : memref<8xf32>, memref<?xf32>
    %u = gpu.memset async [%t, %c#1] %a, %x : memref<8xf32>, f32 {test.note}
    %v = gpu.dealloc async [%u] %b : memref<?xf32>
    gpu.dealloc %a : memref<8xf32>
    return
  }

  func.func @sparse(%i: index, %j: index, %p: memref<?xi32>, %m: memref<?xf32>, %w: memref<?xi8>) {
    %t = gpu.wait async
    %d, %t0 = gpu.create_dn_tensor async [%t] %m, %i, %j : index, index into memref<?xf32>
    %s, %t1 = gpu.create_coo async [%t] %i, %j, %i, %p, %p, %m
      : memref<?xi32>, memref<?xi32>, memref<?xf32>
    %0 = gpu.create_coo_aos %i, %j, %i, %p, %m : memref<?xi32>, memref<?xf32>
    %1 = gpu.create_csr %i, %j, %i, %p, %p, %m : memref<?xi32>, memref<?xi32>, memref<?xf32>
    %2 = gpu.create_csc %i, %j, %i, %p, %p, %m : memref<?xi32>, memref<?xi32>, memref<?xf32>
    %3 = gpu.create_bsr %i, %j, %i, %j, %j, %p, %p, %m : memref<?xi32>, memref<?xi32>, memref<?xf32>
    %4:2 = gpu.create_2to4_spmat async [%t] {PRUNE_ONLY} %i, %j, %m : memref<?xf32>
    %5:4 = gpu.spmat_get_size async [%t] %s
    gpu.set_csr_pointers %1, %p, %p, %m : memref<?xi32>, memref<?xi32>, memref<?xf32>
    %6 = gpu.spmv_buffer_size %s, %d, %d into f32
    %7 = gpu.spmv async [%t] %s{TRANSPOSE}, %d, %d, %w : memref<?xi8> into f32
    %8:3 = gpu.spmm_buffer_size async [%t] %s, %d{TRANSPOSE}, %d : index, index into f32
    gpu.spmm %s, %d, %d, %w, %w : memref<?xi8>, memref<?xi8> into f32
    %9 = gpu.sddmm_buffer_size %d{CONJUGATE_TRANSPOSE}, %d, %s into f32
    gpu.sddmm %d, %d, %s, %w : memref<?xi8> into f32
    %g, %t2 = gpu.spgemm_create_descr async [%t]
    %10:2 = gpu.spgemm_work_estimation_or_compute async [%t] {COMPUTE}
      %0, %1{TRANSPOSE}, %2, %g, %i, %w : f32 into memref<?xi8>
    gpu.spgemm_copy %0, %1, %2, %g : f32
    gpu.spgemm_destroy_descr %g
    %11 = gpu.destroy_sp_mat async [%t] %s
    gpu.destroy_dn_tensor %d
    return
  }
}
